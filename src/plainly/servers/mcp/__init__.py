"""The MCP server. Only `server` knows the SDK, and each tool is a plain function."""
