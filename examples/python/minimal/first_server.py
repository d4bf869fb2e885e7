# pip install "mcp>=2,<3"
import asyncio
import os
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from pydantic import Field

mcp = MCPServer("my-first-server", version="1.0.0")


@mcp.tool()
def count_words(text: str) -> str:
    """Counts the words in a text."""
    return str(len(text.split()))


@mcp.tool()
async def wait(seconds: Annotated[float, Field(ge=0, le=10)]) -> str:
    """Waits for up to ten seconds."""
    await asyncio.sleep(seconds)
    return f"Waited {seconds} s"


if __name__ == "__main__":
    # On 127.0.0.1 the SDK checks Host and Origin, so that other sites cannot call this server.
    port = int(os.environ.get("PORT") or 3000)
    mcp.run(transport="streamable-http", stateless_http=True, host="127.0.0.1", port=port)
