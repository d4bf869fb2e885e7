"""The compatibility matrix's Python client. It calls the tool, and prints the revision used."""

import asyncio
import os
import sys

from mcp import Client
from mcp.client.sse import sse_client

URL = os.environ["MCP_SERVER"] + os.environ["MCP_PATH"]


async def main() -> None:
    async with Client(
        sse_client(URL) if os.environ.get("MCP_TRANSPORT") == "sse" else URL
    ) as client:
        result = await client.call_tool(
            "github_repo_stats", {"owner": "_sample", "repo": "lighthouse"}
        )
        if not result.structured_content:
            raise RuntimeError("The tool failed.")
        print(client.protocol_version)


try:
    asyncio.run(main())
except Exception as error:  # noqa: BLE001 - the matrix shows whatever went wrong
    # The SDK wraps an error in one group for each task group that it passed through.
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    sys.exit(f"{type(error).__name__}: {error}".splitlines()[0])
