# pip install "mcp>=2,<3"
import asyncio
import os
import ssl

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

SERVER_URL = os.environ["SERVER_URL"]


async def main() -> None:
    context = ssl.create_default_context()
    async with (
        httpx2.AsyncClient(verify=context, timeout=httpx2.Timeout(30, read=300)) as http,
        Client(streamable_http_client(SERVER_URL, http_client=http)) as client,
    ):
        for tool in (await client.list_tools()).tools:
            print(tool.name)


if __name__ == "__main__":
    asyncio.run(main())
