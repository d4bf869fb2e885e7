# pip install "mcp>=2,<3"
import os

from mcp.server.mcpserver import MCPServer

from tools import register_tools

PORT = int(os.environ.get("PORT") or 3000)

mcp = MCPServer("github-stats")
register_tools(mcp)

if __name__ == "__main__":
    mcp.run(transport="sse", host="127.0.0.1", port=PORT)
