# pip install "mcp>=2,<3"
import asyncio
import os

from mcp import Client, SessionNotFoundError

SERVER_URL = os.environ.get("SERVER_URL") or "http://127.0.0.1:8000/mcp"
ARGUMENTS = {"owner": "_sample", "repo": "lighthouse"}


async def call_in_new_session() -> None:
    async with Client(SERVER_URL) as client:
        result = await client.call_tool("github_repo_stats", ARGUMENTS)
        print(result.structured_content)


async def main() -> None:
    try:
        await call_in_new_session()
    # The error leaves the `async with` block inside an ExceptionGroup, which `except*` opens.
    except* SessionNotFoundError:
        # The server refused the call before it ran, so one more try is safe.
        await call_in_new_session()


if __name__ == "__main__":
    asyncio.run(main())
