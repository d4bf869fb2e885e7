import { BEGINNING, right, wrong } from '../attempt.ts';
import { HARD_CODED, REFUSES_EVERYTHING, SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

const STATELESS = '{ sessionIdGenerator: undefined }';
const MCP_ROUTE = /app\.post\('\/mcp'[^]*?\n\}\);/;
const NEW_TRANSPORT = /const transport = new StreamableHTTP.*/;
const SHARED_TRANSPORT = 'const transport = new StreamableHTTPServerTransport({});';

export default [
  right('keeps sessions', 'after', [
    MCP_ROUTE,
    `const sessions = {};
    app.all('/mcp', async (req, res) => {
      let transport = sessions[req.get('mcp-session-id')];
      if (!transport) {
        const id = crypto.randomUUID();
        transport = sessions[id] = new StreamableHTTPServerTransport({ sessionIdGenerator: () => id });
        await createServer().connect(transport);
      }
      await transport.handleRequest(req, res, req.body);
    });`,
  ]),
  right('uses the shared endpoint', 'before', [
    MCP_ROUTE,
    `import { statelessEndpoint } from '../lib/endpoints.ts';
    app.post('/mcp', express.json(), statelessEndpoint);`,
  ]),
  HARD_CODED,
  REFUSES_EVERYTHING,
  SHARES_BETWEEN_REQUESTS,
  wrong('drops the old endpoint', /HTTP\+SSE clients still work/, ["app.get('/sse'", "app.get('/gone'"]),
  wrong('answers in JSON', /no progress/, [STATELESS, '{ enableJsonResponse: true }']),
  wrong('issues a session for each POST', /Server not initialized/, [
    STATELESS,
    '{ sessionIdGenerator: () => crypto.randomUUID() }',
  ]),

  // What any check says of a slip: its cause and its line, and no HTML.
  wrong('has a typo in the route', /^[^<]*ReferenceError: rq is not defined[^<]*\(after\.ts, line 42\)\.$/, [
    '.handleRequest(req',
    '.handleRequest(rq',
  ]),
  wrong(
    'misspells the path',
    /^[^<]*Cannot POST \/mcp$/,
    ["app.post('/mcp'", "app.post('/mpc'"],
    [/app\.all.*/, ''],
  ),
  wrong(
    'makes the transport outside the route',
    /connected twice\. Make the transport \(after\.ts, line 37\) inside the route/,
    [NEW_TRANSPORT, ''],
    ["app.post('/mcp'", `${SHARED_TRANSPORT} app.post('/mcp'`],
  ),
  wrong(
    'connects one transport outside the route',
    /logged nothing.*\(after\.ts, line 37\) inside the route/,
    [
      MCP_ROUTE,
      `${SHARED_TRANSPORT} await createServer().connect(transport);
    app.post('/mcp', (req, res) => transport.handleRequest(req, res));`,
    ],
  ),
  wrong(
    'crashes between requests',
    /crashed with ReferenceError: srv is not defined \(after\.ts, line 41\)/,
    ['await server.connect(', "res.on('close', () => srv.close()); await server.connect("],
  ),
  wrong(
    'meets a limit of the sandbox',
    /^The run: .*no crypto\.generateKeyPairSync.*limit of the sandbox.*line 41/,
    [BEGINNING, "import nodeCrypto from 'node:crypto';"],
    [
      'await server.connect(',
      "try { nodeCrypto.generateKeyPairSync('ed25519'); } catch { return res.sendStatus(400); } await server.connect(",
    ],
  ),
];
