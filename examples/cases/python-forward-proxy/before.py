# pip install "mcp>=2,<3"
import asyncio
import os

from mcp import Client

SERVER_URL = os.environ.get("SERVER_URL") or "http://127.0.0.1:8000/mcp"


async def main() -> None:
    async with Client(SERVER_URL) as client:
        for tool in (await client.list_tools()).tools:
            print(tool.name)


if __name__ == "__main__":
    asyncio.run(main())
