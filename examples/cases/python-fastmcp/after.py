# pip install fastmcp
import os

import uvicorn
from fastmcp import FastMCP

from repo_stats import github_repo_stats

PORT = int(os.environ.get("PORT") or 8000)

mcp = FastMCP("github-stats")
mcp.add_tool(github_repo_stats)

# Serves /mcp. fastmcp checks Host and Origin only when you ask it to.
app = mcp.http_app(stateless_http=True, host_origin_protection=True)
# Old clients keep /sse and /messages/.
app.routes.extend(mcp.http_app(transport="sse").routes)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
