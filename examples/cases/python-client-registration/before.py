# pip install "mcp>=2,<3"
import asyncio
import os

import httpx2
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

BASE_URL = os.environ["SERVER_URL"]
MCP_URL = f"{BASE_URL}/mcp"


async def show(url: str) -> None:
    print(f"To sign in, open {url}")


async def main() -> None:
    auth = BrowserAuth("My client", open_url=show)
    async with (
        httpx2.AsyncClient(auth=auth, timeout=httpx2.Timeout(30, read=300)) as http,
        Client(streamable_http_client(MCP_URL, http_client=http)) as client,
    ):
        for tool in (await client.list_tools()).tools:
            print(tool.name)


if __name__ == "__main__":
    asyncio.run(main())
