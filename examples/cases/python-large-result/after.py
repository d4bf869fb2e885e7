# pip install "mcp>=2,<3"
import asyncio
import os

from mcp import Client
from mcp.client.streamable_http import streamable_http_client

SERVER_URL = os.environ.get("SERVER_URL") or "http://127.0.0.1:8000/mcp"


async def main() -> None:
    transport = streamable_http_client(SERVER_URL, max_sse_event_size=8 * 1024 * 1024)
    async with Client(transport) as client:
        for tool in (await client.list_tools()).tools:
            print(tool.name)


if __name__ == "__main__":
    asyncio.run(main())
