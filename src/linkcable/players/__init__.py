"""Scripted players. They see the game only through an MCP client."""
