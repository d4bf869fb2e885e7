import { wrong } from '../attempt.ts';
import { SHARING } from '../python-edits.ts';

const DROPS_CHALLENGE = [
  'if __name__',
  `async def drop(request, call_next):
    response = await call_next(request)
    del response.headers["www-authenticate"]
    return response
from starlette.middleware.base import BaseHTTPMiddleware
app.add_middleware(BaseHTTPMiddleware, dispatch=drop)
if __name__`,
];

export default [
  wrong('takes any token', /made-up token/, [
    '        if not claims["active"]',
    '        claims |= {"active": True, "aud": PUBLIC_URL}\n        if not claims["active"]',
  ]),
  wrong('ignores the audience', /another service/, [
    'if PUBLIC_URL not in',
    'if False and PUBLIC_URL not in',
  ]),
  wrong('takes a refresh token', /A refresh token gets 401/, [' or not is_access_token(claims)', '']),
  wrong('drops WWW-Authenticate', /401 for a bad token/, DROPS_CHALLENGE),
  wrong('takes an outage for a bad token', /cannot be checked/, [
    'response.raise_for_status().json()',
    'response.json() if response.is_success else {"active": False}',
  ]),
  SHARING,
];
