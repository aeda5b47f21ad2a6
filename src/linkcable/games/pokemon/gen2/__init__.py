"""Gold, Silver and Crystal."""
