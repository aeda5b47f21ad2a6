"""One playthrough: its folder, saves and journal, and each mode's actions, one at a time."""
