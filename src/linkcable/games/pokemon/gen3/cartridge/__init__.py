"""What the cartridge holds, and where the game keeps things in memory."""
