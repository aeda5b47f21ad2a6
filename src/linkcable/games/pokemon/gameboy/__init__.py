"""What the Game Boy games share: the first generation and the second are built on it."""
