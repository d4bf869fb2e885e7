# pip install "mcp>=2,<3"
import os

import uvicorn
from mcp.server.mcpserver import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from starlette.middleware.cors import CORSMiddleware

from tools import register_tools

PORT = int(os.environ.get("PORT") or 8000)
ORIGINS = ["http://localhost:5173"]

mcp = MCPServer("github-stats")
register_tools(mcp)

# The SDK's own Origin check must accept the same pages as CORS.
security = TransportSecuritySettings(
    allowed_hosts=["localhost:*", "127.0.0.1:*"], allowed_origins=ORIGINS
)
app = mcp.streamable_http_app(transport_security=security)
app.add_middleware(
    CORSMiddleware,
    allow_origins=ORIGINS,
    allow_methods=["GET", "POST", "DELETE"],
    allow_headers=["*"],
)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
