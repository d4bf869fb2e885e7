# pip install "mcp>=2,<3"
import logging
import os

import uvicorn
from mcp.server.mcpserver import MCPServer
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from tools import register_tools

PORT = int(os.environ.get("PORT") or 8000)
logger = logging.getLogger(__name__)

mcp = MCPServer("github-stats")
register_tools(mcp)
mcp_app = mcp.streamable_http_app(stateless_http=True)


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    """A middleware that logs how much each client sends."""
    if scope["type"] == "http":
        body = await Request(scope, receive).body()
        logger.info("Received %d bytes", len(body))
    await mcp_app(scope, receive, send)


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
