# pip install "mcp>=2,<3"
from mcp.server.mcpserver import MCPServer

from tools import register_tools

mcp = MCPServer("github-stats")
register_tools(mcp)

if __name__ == "__main__":
    print("Server started", flush=True)
    mcp.run(transport="stdio")
