"""stdio: the host starts this program, and talks to it over stdin and stdout."""

from mcp.server.mcpserver import MCPServer

from tools import register_tools

mcp = MCPServer("github-stats", version="1.0.0")
register_tools(mcp)

if __name__ == "__main__":
    # stdout carries the protocol's messages. Log with the logging module, which writes to stderr.
    mcp.run(transport="stdio")
