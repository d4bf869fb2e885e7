# pip install "mcp>=2,<3"
import asyncio
import os

from mcp import Client

SERVER_URL = os.environ.get("SERVER_URL") or "http://127.0.0.1:8000/mcp"
ARGUMENTS = {"owner": "_sample", "repo": "lighthouse"}


async def call_in_new_session() -> None:
    async with Client(SERVER_URL) as client:
        result = await client.call_tool("github_repo_stats", ARGUMENTS)
        print(result.structured_content)


async def main() -> None:
    await call_in_new_session()


if __name__ == "__main__":
    asyncio.run(main())
