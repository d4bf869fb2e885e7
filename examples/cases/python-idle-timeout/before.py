# pip install "mcp>=2,<3"
import asyncio
import os

import uvicorn
from mcp.server.mcpserver import MCPServer

PORT = int(os.environ.get("PORT") or 8000)

mcp = MCPServer("reports")


@mcp.tool()
async def build_report() -> str:
    """Stands for a tool that works in silence for over a minute."""
    await asyncio.sleep(70)
    return "Done"


app = mcp.streamable_http_app(stateless_http=True, json_response=True)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
