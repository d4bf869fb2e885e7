# pip install "mcp<2" httpx2
import os

from mcp.server.fastmcp import FastMCP

from repo_stats import github_repo_stats

PORT = int(os.environ.get("PORT") or 8000)

mcp = FastMCP("github-stats", port=PORT)
mcp.add_tool(github_repo_stats)

if __name__ == "__main__":
    mcp.run(transport="sse")
