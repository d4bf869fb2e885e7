# pip install "mcp>=2,<3"
import logging

from mcp.server.mcpserver import MCPServer

from tools import register_tools

mcp = MCPServer("github-stats")
register_tools(mcp)

if __name__ == "__main__":
    # The logging module writes to stderr.
    logging.getLogger(__name__).info("Server started")
    mcp.run(transport="stdio")
