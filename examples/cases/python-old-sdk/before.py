# pip install "mcp>=2,<3"
from mcp.server.fastmcp import FastMCP  # type: ignore[attr-defined]

mcp = FastMCP("calculator")


@mcp.tool()  # type: ignore[untyped-decorator]
def add(a: int, b: int) -> int:
    """Adds two numbers."""
    return a + b


if __name__ == "__main__":
    mcp.run(transport="stdio")
