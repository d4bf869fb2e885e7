# pip install "mcp>=2,<3"
import asyncio
import os

import httpx2
from mcp import Client
from mcp.client.oauth import BrowserAuth, RegisteredClient, ServerSettings
from mcp.client.streamable_http import streamable_http_client

BASE_URL = os.environ["SERVER_URL"]
MCP_URL = f"{BASE_URL}/mcp"


async def show(url: str) -> None:
    print(f"To sign in, open {url}")


async def main() -> None:
    # The SDK sends this id to no other authorisation server than its issuer.
    issuer = os.environ.get("AUTH_ISSUER") or BASE_URL
    registered = RegisteredClient(issuer=issuer, client_id=os.environ["CLIENT_ID"])
    settings = {MCP_URL: ServerSettings(client=registered)}
    auth = BrowserAuth("My client", open_url=show, server_settings=settings)
    async with (
        httpx2.AsyncClient(auth=auth, timeout=httpx2.Timeout(30, read=300)) as http,
        Client(streamable_http_client(MCP_URL, http_client=http)) as client,
    ):
        for tool in (await client.list_tools()).tools:
            print(tool.name)


if __name__ == "__main__":
    asyncio.run(main())
