"""The tool, free of any transport or SDK version. It stands for your own tools."""

import asyncio
import os
from typing import Annotated

import httpx2
from pydantic import BaseModel, Field, ValidationError

API_URL = (os.environ.get("GITHUB_API_URL") or "https://api.github.com").rstrip("/")
TOKEN = os.environ.get("GITHUB_TOKEN", "").strip()
TIMEOUT_SECONDS = 10

Owner = Annotated[
    str, Field(pattern=r"^[A-Za-z0-9_-]{1,39}$", description="The user or organisation")
]
Repo = Annotated[
    str, Field(pattern=r"^[A-Za-z0-9_.-]{1,100}$", description="The repository, without its owner")
]


class RepoStats(BaseModel):
    """Facts about one repository."""

    fullName: str
    description: str | None
    stars: int
    forks: int
    watchers: int
    openIssuesAndPullRequests: int
    language: str | None
    license: str | None
    pushedAt: str | None
    archived: bool
    url: str


class License(BaseModel):
    spdx_id: str | None
    name: str

    def label(self) -> str | None:
        return self.name if self.spdx_id == "NOASSERTION" else self.spdx_id


class Repository(BaseModel):
    """The part of GitHub's answer that the tool reads."""

    full_name: str
    description: str | None
    stargazers_count: int
    forks_count: int
    subscribers_count: int
    open_issues_count: int
    language: str | None
    license: License | None
    pushed_at: str | None
    archived: bool
    private: bool = False
    html_url: str


class GitHubError(Exception):
    """A failure whose message is fit to show to the caller."""


def not_found(name: str) -> GitHubError:
    return GitHubError(f"Repository {name} was not found. It does not exist, or it is private.")


def refusal(response: httpx2.Response, name: str) -> GitHubError:
    status = response.status_code
    # Not every 403 is a rate limit.
    if status == 429 or (status == 403 and "rate limit" in response.text.lower()):
        return GitHubError(
            "Rate limited by GitHub." + ("" if TOKEN else " Setting GITHUB_TOKEN raises the limit.")
        )
    if status == 404:
        return not_found(name)
    if status == 451:
        return GitHubError(f"Access to {name} is blocked.")
    if status == 401:
        return GitHubError("GitHub rejected the credentials. Check GITHUB_TOKEN.")
    return GitHubError(f"GitHub answered {status} for {name}.")


async def get_repository(name: str) -> Repository:
    headers = {"accept": "application/vnd.github+json", "user-agent": "mcp-transport-lab"}
    if TOKEN:
        headers["authorization"] = f"Bearer {TOKEN}"
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS), httpx2.AsyncClient(timeout=None) as client:
            response = await client.get(
                f"{API_URL}/repos/{name}", headers=headers, follow_redirects=True
            )
    except TimeoutError as cause:
        raise GitHubError(f"The request to GitHub timed out after {TIMEOUT_SECONDS} s.") from cause
    except httpx2.HTTPError as cause:
        raise GitHubError("GitHub is unreachable from this server.") from cause

    if not response.is_success:
        raise refusal(response, name)
    try:
        repository = Repository.model_validate_json(response.content)
    except ValidationError as cause:
        raise GitHubError(
            "The answer was not a GitHub repository. Check GITHUB_API_URL."
        ) from cause
    # A token that raises the rate limit must not show its owner's private repositories to callers.
    if repository.private:
        raise not_found(name)
    return repository


async def github_repo_stats(owner: Owner, repo: Repo) -> RepoStats:
    """Stars, forks, watchers and other facts about one GitHub repository."""
    if repo in (".", ".."):
        raise GitHubError("Expected a GitHub repository name.")
    found = await get_repository(f"{owner}/{repo}")
    return RepoStats(
        fullName=found.full_name,
        description=found.description,
        stars=found.stargazers_count,
        forks=found.forks_count,
        # GitHub's `watchers_count` is the number of stars.
        watchers=found.subscribers_count,
        openIssuesAndPullRequests=found.open_issues_count,
        language=found.language,
        license=found.license.label() if found.license else None,
        pushedAt=found.pushed_at,
        archived=found.archived,
        url=found.html_url,
    )
