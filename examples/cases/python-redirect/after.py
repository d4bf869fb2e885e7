# pip install "mcp>=2,<3" fastapi
import os

import uvicorn
from fastapi import FastAPI
from mcp.server.mcpserver import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from starlette.types import Receive, Scope, Send

from tools import register_tools

PORT = int(os.environ.get("PORT") or 8000)

mcp = MCPServer("github-stats")
register_tools(mcp)

security = TransportSecuritySettings(allowed_hosts=["localhost", "localhost:*", "127.0.0.1:*"])
mcp_app = mcp.streamable_http_app(
    streamable_http_path="/", stateless_http=True, transport_security=security
)
api = FastAPI(lifespan=lambda _: mcp.session_manager.run())
api.mount("/mcp", mcp_app)


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    # The mounted app is at /mcp/. Add the slash here, before FastAPI can redirect to it.
    if scope.get("path") == "/mcp":
        scope = {**scope, "path": "/mcp/"}
    await api(scope, receive, send)


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
