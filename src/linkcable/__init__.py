"""An MCP server through which an AI model plays Game Boy games."""
