# pip install "mcp>=2,<3" fastapi
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from fastapi import FastAPI
from mcp.server.mcpserver import MCPServer

from tools import register_tools

PORT = int(os.environ.get("PORT") or 8000)

mcp = MCPServer("github-stats")
register_tools(mcp)
mcp_app = mcp.streamable_http_app(stateless_http=True)


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.status = "ready"  # Stands for your own start-up.
    async with mcp.session_manager.run():
        yield


app = FastAPI(lifespan=lifespan)


@app.get("/health")
async def health() -> dict[str, str]:
    return {"status": app.state.status}


app.mount("/mcp", mcp_app)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
