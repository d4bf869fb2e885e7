# pip install "mcp>=2,<3"
import asyncio
import os

from mcp import Client

SERVER_URL = os.environ.get("SERVER_URL") or "http://127.0.0.1:8000/mcp"

# The SDK's HTTP client obeys HTTP_PROXY for every address that is not listed here.
listed = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
os.environ["no_proxy"] = f"{listed},localhost,127.0.0.1"


async def main() -> None:
    async with Client(SERVER_URL) as client:
        for tool in (await client.list_tools()).tools:
            print(tool.name)


if __name__ == "__main__":
    asyncio.run(main())
