# pip install "mcp>=2,<3"
import os

import uvicorn
from mcp.server.mcpserver import MCPServer

from tools import register_tools

PORT = int(os.environ.get("PORT") or 8000)

mcp = MCPServer("github-stats")
register_tools(mcp)

# Older releases of the SDK had neither limit.
app = mcp.streamable_http_app(session_idle_timeout=None, max_sessions=None)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
