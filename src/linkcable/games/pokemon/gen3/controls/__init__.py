"""The pad, the text and the menus."""
