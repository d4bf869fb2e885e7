import { wrong } from '../attempt.ts';
import { onPost, sharing } from '../common-attempts.ts';

const ALL_FIELDS = "resultType: 'complete', ttlMs: 0, cacheScope: 'private'";

const byHand = (does, caughtBy, fields, ...edits) => ({
  ...wrong(does, caughtBy, ...edits, ['{ tools: [', `{ ${fields}, tools: [`]),
  from: 'before',
});

export default [
  byHand('adds only resultType', /ttlMs/, "resultType: 'complete'"),
  byHand('leaves ttlMs out of server/discover', /server.discover has no ttlMs/, ALL_FIELDS, [
    'ttlMs: 0,',
    '',
  ]),
  byHand('adds the fields and checks no header', /Mcp-Method differs/, ALL_FIELDS),
  sharing(),
  wrong(
    'fills in a missing header',
    /with no Mcp-Method/,
    onPost("req.headers['mcp-method'] ??= req.body.method; next();"),
  ),
  wrong(
    'overwrites the version header',
    /MCP-Protocol-Version differs/,
    onPost("req.headers['mcp-protocol-version'] = '2026-07-28'; next();"),
  ),
];
