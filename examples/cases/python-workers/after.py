# pip install "mcp>=2,<3"
import os

import uvicorn
from mcp.server.mcpserver import MCPServer
from starlette.requests import Request
from starlette.responses import JSONResponse

from tools import register_tools

PORT = int(os.environ.get("PORT") or 8000)

mcp = MCPServer("github-stats")
register_tools(mcp)


@mcp.custom_route("/health", methods=["GET"])  # type: ignore[untyped-decorator]
async def health(request: Request) -> JSONResponse:
    return JSONResponse({"worker": os.getpid()})


# No session ids, so any worker can answer any request.
app = mcp.streamable_http_app(stateless_http=True)

if __name__ == "__main__":
    uvicorn.run("__main__:app", host="127.0.0.1", port=PORT, workers=2)
