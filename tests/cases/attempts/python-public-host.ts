import { wrong } from '../attempt.ts';
import { SHARING } from '../python-edits.ts';

export default [
  SHARING,
  wrong('allows the name only with a port', /Streamable HTTP client.*Invalid Host header/, [
    '"mcp.example.com", ',
    '',
  ]),
  wrong('allows the name only on /mcp', /HTTP\+SSE client.*421/, [
    'sse_app(transport_security=security)',
    'sse_app()',
  ]),
  wrong('turns the checks off', /sse refuses.*200/, [
    'allowed_origins=[]',
    'enable_dns_rebinding_protection=False',
  ]),
];
