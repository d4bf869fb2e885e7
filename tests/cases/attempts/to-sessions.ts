import { wrong } from '../attempt.ts';
import { sharing } from '../common-attempts.ts';

const NEW_ID = 'randomUUID();';

/** A plain Map in place of `Sessions`. */
const mapWith = (hasRoom) => [
  'new Sessions<StreamableHTTPServerTransport>()',
  `new (class extends Map { add = this.set; get hasRoom() { return ${hasRoom}; } })()`,
];

export default [
  wrong('gives everyone one session id', /hard to guess/, [NEW_ID, "'the-one-session-id-for-everyone';"]),
  wrong('counts its ids', /hard to guess/, [
    NEW_ID,
    'String((globalThis.last = (globalThis.last ?? 0) + 1));',
  ]),
  wrong('takes its ids from the clock', /hard to guess/, [NEW_ID, '`session-${Date.now()}`;']),
  sharing(/Already connected/),
  wrong(
    'keeps only the newest transport',
    /same time/,
    ['sessions.add(id, transport);', 'sessions.add(id, (globalThis.newest = transport));'],
    ['sessions.get(id)', 'globalThis.newest'],
  ),
  wrong('answers 404 when the id is missing', /no session id gets 400/, ['status(400)', 'status(404)']),
  wrong('answers 400 for an ended session', /ended session was answered 400/, ['status(404)', 'status(400)']),
  wrong('has no DELETE route', /DELETE was answered 404/, [
    "app.all('/mcp'",
    "for (const method of ['get', 'post']) app[method]('/mcp'",
  ]),
  wrong('has no GET route', /GET was answered 404/, [
    "app.all('/mcp'",
    "for (const method of ['delete', 'post']) app[method]('/mcp'",
  ]),
  wrong('answers 400 for a made-up id', /made-up id was answered 400/, ['status(404)', 'status(400)']),
  wrong('has no cap', /at most MAX_SESSIONS/, mapWith('true')),
  wrong('has no expiry', /outlived/, mapWith('this.size < Number(process.env.MAX_SESSIONS ?? 9)')),
];
