# pip install "mcp<2" fastapi httpx2
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from fastapi import FastAPI, Request, Response
from mcp.server.fastmcp import FastMCP
from mcp.server.fastmcp.server import StreamableHTTPASGIApp
from mcp.server.sse import SseServerTransport
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.routing import Route

from repo_stats import github_repo_stats

PORT = int(os.environ.get("PORT") or 8000)

mcp = FastMCP("github-stats")
mcp.add_tool(github_repo_stats)
server = mcp._mcp_server  # Or your own low-level Server.

# A transport that you make yourself checks neither Host nor Origin until you pass it these.
security = TransportSecuritySettings(allowed_hosts=["127.0.0.1:*", "localhost:*"])
sse = SseServerTransport("/messages/", security_settings=security)
manager = StreamableHTTPSessionManager(server, stateless=True, security_settings=security)


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    async with manager.run():
        yield


app = FastAPI(lifespan=lifespan)
# A route, because a mount would redirect /mcp to /mcp/. GET and DELETE get 405.
app.routes.insert(0, Route("/mcp", StreamableHTTPASGIApp(manager), methods=["POST"]))
app.mount("/messages/", sse.handle_post_message)


@app.get("/sse")
async def handle_sse(request: Request) -> Response:
    async with sse.connect_sse(request.scope, request.receive, request._send) as (read, write):
        await server.run(read, write, server.create_initialization_options())
    return Response()


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
