import { right, wrong } from '../attempt.ts';
import { first, SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

const REDIRECT = /res\.redirect\(.*/;

export default [
  right('redirects with 308 and a relative Location', 'before', [REDIRECT, "res.redirect(308, '/mcp/');"]),
  wrong(
    'redirects with 301',
    /at .mcp:/,
    first("app.all(/^\\/mcp$/, (_req, res) => res.redirect(301, '/mcp/'));"),
  ),
  wrong('serves one spelling', /at .mcp.:/, first("app.enable('strict routing');")),
  SHARES_BETWEEN_REQUESTS,
];
