# pip install "mcp>=2,<3"
import os

import uvicorn
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel

from repo_stats import Owner, Repo, RepoStats, github_repo_stats

PORT = int(os.environ.get("PORT") or 8000)

mcp = MCPServer("github-stats")


class Answer(BaseModel):
    repo: Repo


@mcp.tool()
async def ask_repo_stats(owner: Owner, ctx: Context) -> RepoStats:
    """Asks the user which of an owner's repositories they mean, and reports on it."""
    outcome = await ctx.elicit(f"Which repository of {owner}?", Answer)
    if outcome.action != "accept":
        raise ToolError("The user did not name a repository.")
    answer = outcome.data
    return await github_repo_stats(owner, answer.repo)


app = mcp.streamable_http_app(stateless_http=True)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
