# pip install "mcp>=2,<3"
import logging

from mcp.server.mcpserver import MCPServer

mcp = MCPServer("adder", version="1.0.0")
log = logging.getLogger(__name__)


@mcp.tool()
def add(a: int, b: int) -> int:
    """Adds two numbers."""
    return a + b


if __name__ == "__main__":
    # stdout belongs to the protocol. The logging module writes to stderr.
    log.info("Ready on stdio")
    mcp.run(transport="stdio")
