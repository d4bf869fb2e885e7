# pip install "mcp>=2,<3"
import os
from typing import Annotated

import uvicorn
from mcp.server.mcpserver import Elicit, MCPServer, RequestStateSecurity, Resolve
from pydantic import BaseModel

from repo_stats import Owner, Repo, RepoStats, github_repo_stats

PORT = int(os.environ.get("PORT") or 8000)

# Every instance needs the same name and the same secret key, of 32 random bytes or more.
security = RequestStateSecurity(keys=[os.environ["STATE_KEY"]])
mcp = MCPServer("github-stats", request_state_security=security)


class Answer(BaseModel):
    repo: Repo


def ask_which(owner: str) -> Elicit[Answer]:
    # Nothing waits. The question is the result, and the client calls again with the answer.
    return Elicit(f"Which repository of {owner}?", Answer)


@mcp.tool()
async def ask_repo_stats(owner: Owner, answer: Annotated[Answer, Resolve(ask_which)]) -> RepoStats:
    """Asks the user which of an owner's repositories they mean, and reports on it."""
    return await github_repo_stats(owner, answer.repo)


app = mcp.streamable_http_app(stateless_http=True)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
