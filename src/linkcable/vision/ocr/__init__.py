"""Reads pixel fonts that it has never seen, with two small neural networks. `training/` makes their weights."""
