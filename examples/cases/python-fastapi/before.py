# pip install "mcp<2" fastapi httpx2
import os

import uvicorn
from fastapi import FastAPI, Request, Response
from mcp.server.fastmcp import FastMCP
from mcp.server.sse import SseServerTransport

from repo_stats import github_repo_stats

PORT = int(os.environ.get("PORT") or 8000)

mcp = FastMCP("github-stats")
mcp.add_tool(github_repo_stats)
server = mcp._mcp_server  # Or your own low-level Server.

sse = SseServerTransport("/messages/")

app = FastAPI()
app.mount("/messages/", sse.handle_post_message)


@app.get("/sse")
async def handle_sse(request: Request) -> Response:
    async with sse.connect_sse(request.scope, request.receive, request._send) as (read, write):
        await server.run(read, write, server.create_initialization_options())
    return Response()


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
