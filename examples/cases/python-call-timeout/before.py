# pip install "mcp>=2,<3"
import asyncio
import os

from mcp import Client

SERVER_URL = os.environ.get("SERVER_URL") or "http://127.0.0.1:8000/mcp"
ARGUMENTS = {"owner": "_sample", "repo": "lighthouse"}


async def main() -> None:
    async with Client(SERVER_URL, read_timeout_seconds=5) as client:
        result = await client.call_tool("github_repo_stats", ARGUMENTS)
        print(result.structured_content)


if __name__ == "__main__":
    asyncio.run(main())
