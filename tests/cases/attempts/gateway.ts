import { wrong } from '../attempt.ts';
import { sharing } from '../common-attempts.ts';

/** One SDK client for each upstream, which never starts a second session. */
const plainClient = (options = '{}', transportOptions = '{}') => [
  /import \{ RenewingClient.*/,
  `import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
  class RenewingClient {
    constructor(url) { this.url = url; }
    async callTool(call) {
      const client = new Client({ name: 'gateway', version: '1' }, ${options});
      const transport = () => new StreamableHTTPClientTransport(this.url, ${transportOptions});
      this.connected ??= client.connect(transport()).then(() => client);
      return (await this.connected).callTool(call);
    }
  }`,
];

export default [
  wrong(
    "uses its caller's revision",
    /issues no session id/,
    plainClient("{ versionNegotiation: { mode: { pin: '2026-07-28' } } }"),
  ),
  wrong('connects for each call', /initialize 2 times/, [
    'client: new RenewingClient(new URL(url))',
    'get client() { return new RenewingClient(new URL(url)); }',
  ]),
  sharing(),
  wrong(
    "passes on the caller's token",
    /meant for the gateway/,
    plainClient('{}', '{ requestInit: { headers: { authorization: globalThis.token } } }'),
    [
      'async fetch(request, options) {',
      "async fetch(request, options) { globalThis.token = request.headers.get('authorization');",
    ],
  ),
  wrong('never renews a session', /forgets its session/, plainClient()),
];
