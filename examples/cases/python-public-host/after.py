# pip install "mcp>=2,<3"
import os

import uvicorn
from mcp.server.mcpserver import MCPServer
from mcp.server.transport_security import TransportSecuritySettings

from tools import register_tools

PORT = int(os.environ.get("PORT") or 8000)

mcp = MCPServer("github-stats")
register_tools(mcp)

security = TransportSecuritySettings(
    # "name" matches a Host header with no port, and "name:*" matches one with any port.
    allowed_hosts=["mcp.example.com", "mcp.example.com:*", "127.0.0.1:*", "localhost:*"],
    # The web pages that may call this server. Other clients send no Origin header.
    allowed_origins=[],
)
app = mcp.streamable_http_app(stateless_http=True, transport_security=security)
app.routes.extend(mcp.sse_app(transport_security=security).routes)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
