"""What a game's memory means."""
