# pip install "mcp>=2,<3"
import os

import uvicorn
from mcp.server.mcpserver import MCPServer

from repo_stats import github_repo_stats

PORT = int(os.environ.get("PORT") or 8000)

mcp = MCPServer("github-stats")
mcp.add_tool(github_repo_stats)

app = mcp.streamable_http_app(stateless_http=True)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
