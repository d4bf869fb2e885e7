# pip install "mcp>=2,<3"
import os
import re
from typing import Any

import httpx2
import uvicorn
from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings
from mcp.server.mcpserver import MCPServer

from tools import register_tools

PORT = int(os.environ.get("PORT") or 3000)
# The URL that you give to clients.
PUBLIC_URL = os.environ.get("PUBLIC_URL") or "http://localhost:3000/mcp"


def is_access_token(claims: dict[str, Any]) -> bool:
    """A refresh token is active too. Servers name the kind of token in one of three fields."""
    kinds = [claims.get(field) or "bearer" for field in ("token_type", "token_use", "typ")]
    return all(re.fullmatch(r"bearer|access([ _-]?token)?|(at\+)?jwt", k.lower()) for k in kinds)


class Verifier:
    """Asks the authorisation server about each token. If it cannot, the exception becomes a 500."""

    async def verify_token(self, token: str) -> AccessToken | None:
        async with httpx2.AsyncClient(timeout=10) as client:
            response = await client.post(
                os.environ["INTROSPECTION_URL"],
                headers={"Authorization": os.environ["INTROSPECTION_AUTHORIZATION"]},
                data={"token": token},
            )
        claims = response.raise_for_status().json()
        if not claims["active"] or not is_access_token(claims):
            return None
        audience = claims.get("aud") or []
        if PUBLIC_URL not in ([audience] if isinstance(audience, str) else audience):
            return None
        return AccessToken(
            token=token,
            client_id=claims.get("client_id") or "",
            subject=claims.get("sub"),
            scopes=(claims.get("scope") or "").split(),
        )


# Given as text, the issuer stays as written. AnyHttpUrl() would add a slash to it.
auth = AuthSettings.model_validate(
    {
        "issuer_url": os.environ["AUTH_ISSUER"],
        "resource_server_url": None,
        # The verifier checks the audience itself.
        "validate_token_resource": False,
    }
)
mcp = MCPServer("github-stats", auth=auth, token_verifier=Verifier())
register_tools(mcp)

# For a public host name, pass transport_security too.
app = mcp.streamable_http_app(stateless_http=True)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT)
