# pip install fastmcp
import os

from fastmcp import FastMCP

from repo_stats import github_repo_stats

PORT = int(os.environ.get("PORT") or 8000)

mcp = FastMCP("github-stats")
mcp.add_tool(github_repo_stats)

if __name__ == "__main__":
    mcp.run(transport="sse", host="127.0.0.1", port=PORT, show_banner=False)
