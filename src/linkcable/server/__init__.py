"""The MCP server: tools, guides and transports. It knows no game."""
