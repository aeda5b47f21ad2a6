"""The log of a run, and all that derives from it: events, metrics, replays and comparisons."""
