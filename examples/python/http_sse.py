"""HTTP+SSE, which is deprecated: a client holds GET /sse open, and POSTs to /messages/."""

import os

from mcp.server.mcpserver import MCPServer

from tools import register_tools

mcp = MCPServer("github-stats", version="1.0.0")
register_tools(mcp)

if __name__ == "__main__":
    # The SDK checks Host and Origin on 127.0.0.1. On any other host, pass transport_security.
    mcp.run(transport="sse", host="127.0.0.1", port=int(os.environ.get("PORT") or 8000))
