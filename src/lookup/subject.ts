// What a text is about, before any fault is considered.
import { phrasesOf } from './words.ts';

/** MCP by name, or by a name that only its SDKs and hosts use. */
export const MENTIONS_MCP =
  /mcp|model ?context ?protocol|json-?rpc|streamable|\bsse(?![a-z])|sse(?:server|client|error)|www-authenticate|\bstdio\b|tools\/(?:list|call)|notifications\/|server\/discover|-32[067]\d\d\b|claude[ .](?:desktop|code|ai)|(?:call|list)_?tool|stateless_http|custom connector|post_writer|messages?\/?\?session_?id|posting to endpoint|error (?:calling|executing) tool/i;

/** What a client says when the transport itself failed, whatever else it wraps around that. */
export const MENTIONS_TRANSPORT =
  /streamable|\bsse(?![a-z])|sse(?:client|error)|posting to endpoint|post_writer|rmcp|mcp\w*transport|handshaking|mcp startup|\/mcp\b/i;

/** These have connections, sessions and timeouts of their own. */
export const MENTIONS_OTHER_PROTOCOL = /sql|postgres|psycopg|jdbc|redis\b|mongo|kafka|amqp|\bssh\b|smtp/i;

export const TROUBLE_WORDS = 'error err fail fatal exception warn refuse reject invalid'.split(' ');

/** How a person says that something is wrong. */
export const COMPLAINTS = phrasesOf(`not, no, never, unable, broken, break, crash, hang, stuck, lost, drop,
  missing, wrong, unexpected, unsupported, closed, disconnect, timeout, timed out, issue, problem, bug, fix,
  cut, die, dies, stop, only, leak, block, denied, forbidden`);

/** Words for software that talks, and for the place where it runs. They are no sign that a text is about something else. */
export const SETTING_TERMS = phrasesOf(`connect, reconnect, disconnect, transport, session, handshake,
  initialize, http, https, sse, stdio, streamable, stream, header, endpoint, proxy, gateway, nginx, timeout,
  timed out, stateless, stateful, unreachable, not reach, socket, protocol version, notification,
  concurrent, cluster, registration,
  server, client, request, response, reply, tool, call, json, body, url,
  post, browser, curl, cors, oauth, oauth2, auth, authenticate, unauthorized, sign in, log in, redirect, slash,
  pod, replica, worker, instance, container, load balancer, scale, deploy, redeploy, restart, production,
  localhost, origin, rebinding, memory, ram, heap, oom, progress, notification, event, user, customer, tenant,
  people, elicitation, sampling, npx, uvx, node, python, stdout, app, editor, gzip, minute, seconds, result,
  connector, channel, lifespan, asgi, fastapi, starlette, uvicorn, express, fetch, ingress, tunnel,
  httpx, httpcore, anyio, asyncio, undici, pydantic, zoderror, econnreset, enoent, parsedbody, message, peer,
  referenceerror`);
