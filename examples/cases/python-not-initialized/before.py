# pip install "mcp>=2,<3"
import os

import uvicorn
from mcp.server.mcpserver import MCPServer

from tools import register_tools

PORT = int(os.environ.get("PORT") or 8000)

mcp = MCPServer("github-stats")
register_tools(mcp)

app = mcp.streamable_http_app()

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
