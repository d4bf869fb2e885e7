"""Stateless Streamable HTTP at /mcp, for clients of the 2025 revisions and of 2026-07-28."""

import os

from mcp.server.mcpserver import MCPServer

from tools import register_tools

mcp = MCPServer("github-stats", version="1.0.0")
register_tools(mcp)

if __name__ == "__main__":
    mcp.run(
        transport="streamable-http",
        # No session ids, so any instance can answer any request.
        stateless_http=True,
        # The SDK checks Host and Origin on 127.0.0.1. On any other host, pass transport_security.
        host="127.0.0.1",
        port=int(os.environ.get("PORT") or 8000),
    )
