"""What the cartridge holds, and where."""
