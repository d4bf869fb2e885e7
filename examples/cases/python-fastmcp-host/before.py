# pip install fastmcp
import os

import uvicorn
from fastmcp import FastMCP

from repo_stats import github_repo_stats

PORT = int(os.environ.get("PORT") or 8000)

mcp = FastMCP("github-stats")
mcp.add_tool(github_repo_stats)

app = mcp.http_app(stateless_http=True, host_origin_protection=True)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
