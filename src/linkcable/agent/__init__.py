"""Drives a model against the server, and runs many."""
