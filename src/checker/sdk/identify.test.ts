// When the checker must not name an SDK. tests/release/checker-sdks.test.ts has the real servers that it does name.
import { expect, test } from 'vitest';
import { fakeMcp, refuse } from '../../../tests/doubles/fake-mcp.ts';
import { checkHandler } from '../../../tests/support/checking.ts';

const list = () => ({ tools: [{ name: 'add', inputSchema: {}, _meta: { fastmcp: { tags: [] } } }] });
const refusingGet = (message, code) => (req, res) => req.method === 'GET' && refuse(res, 400, message, code);
const PYTHON_WORDS = refusingGet('Bad Request: Missing session ID', -32600);

test.each([
  ['has no SDK’s words', {}, undefined],
  ['only passes on fastmcp’s tools', { list }, undefined],
  [
    'has one SDK’s words and another’s tools',
    { list, first: refusingGet('Bad Request: GET requires an Mcp-Session-Id header') },
    undefined,
  ],
  ['has words that three share', { first: PYTHON_WORDS }, ['python-1', 'python-2', 'fastmcp']],
  ['has those words and fastmcp’s tools', { list, first: PYTHON_WORDS }, ['fastmcp']],
])('a server that %s', async (_what, habits, possible) => {
  expect((await checkHandler(fakeMcp(habits))).sdk?.possible).toEqual(possible);
});
