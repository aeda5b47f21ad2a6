"""Walking in a world of tiles. Nothing here knows an address: a profile supplies a `World`."""
