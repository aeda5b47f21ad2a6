"""Reading text that is drawn in a known font."""
