# pip install "mcp<2" httpx2
import os

import uvicorn
from mcp.server.fastmcp import FastMCP
from starlette.responses import Response
from starlette.routing import Route

from repo_stats import github_repo_stats

PORT = int(os.environ.get("PORT") or 8000)

mcp = FastMCP("github-stats", port=PORT, stateless_http=True)
mcp.add_tool(github_repo_stats)

# Serves /mcp.
app = mcp.streamable_http_app()
# Old clients keep /sse and /messages/.
app.routes.extend(mcp.sse_app().routes)
# Without this route, each client's GET /mcp holds open a stream that never carries a message.
only_post = Response(status_code=405, headers={"Allow": "POST"})
app.routes.insert(0, Route("/mcp", only_post, methods=["GET", "DELETE"]))

if __name__ == "__main__":
    uvicorn.run(app, host=mcp.settings.host, port=mcp.settings.port)
