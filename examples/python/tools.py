"""Stands for your own tools, on SDK 2."""

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

import repo_stats
from repo_stats import GitHubError, Owner, Repo, RepoStats


def register_tools(mcp: MCPServer) -> None:
    @mcp.tool(
        title="GitHub repository statistics",
        annotations=ToolAnnotations(read_only_hint=True, open_world_hint=True),
    )
    async def github_repo_stats(owner: Owner, repo: Repo, ctx: Context) -> RepoStats:
        """Stars, forks, watchers and other facts about one GitHub repository."""
        await ctx.report_progress(1, message=f"Asking GitHub about {owner}/{repo}")
        try:
            return await repo_stats.github_repo_stats(owner, repo)
        except GitHubError as error:
            # The SDK shows a caller the text of a ToolError, and of no other exception.
            raise ToolError(str(error)) from error
