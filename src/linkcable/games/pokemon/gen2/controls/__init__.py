"""The pad, the menus and the messages."""
