# pip install "mcp>=2,<3"
import os

from mcp.server.mcpserver import MCPServer

mcp = MCPServer("adder", version="1.0.0")


@mcp.tool()
def add(a: int, b: int) -> int:
    """Adds two numbers."""
    return a + b


if __name__ == "__main__":
    # On 127.0.0.1 the SDK checks Host and Origin, so that other sites cannot call this server.
    port = int(os.environ.get("PORT") or 3000)
    mcp.run(
        transport="streamable-http",
        # Many clients never send DELETE, so sessions need an expiry, in seconds, and a cap.
        session_idle_timeout=30 * 60,
        max_sessions=1000,
        host="127.0.0.1",
        port=port,
    )
