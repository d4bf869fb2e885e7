import { right, wrong } from '../attempt.ts';
import { first, onPost, SHARES_BETWEEN_REQUESTS, withoutTools } from '../common-attempts.ts';

/** Edits that issue ids and keep them in a set. `refuse` decides what to do with any other request. */
const issuing = (refuse, newId = 'crypto.randomUUID()') => [
  first('const ids = new Set();'),
  onPost(`
    const id = req.get('mcp-session-id');
    if (req.body.method === 'initialize') ids.add(res.set('Mcp-Session-Id', ${newId}).get('Mcp-Session-Id'));
    else ${refuse}
    next();`),
];
const REFUSE = 'if (!ids.has(id)) return res.sendStatus(id ? 404 : 400);';

export default [
  right('looks each id up', 'after', ...issuing(REFUSE)),
  withoutTools(/calls the tool/),
  wrong('accepts any id', /made-up id/, ...issuing('if (!id) return res.sendStatus(400);')),
  wrong(
    'checks only tools/call',
    /tools.list with no id/,
    ...issuing(`if (req.body.method === 'tools/call') ${REFUSE}`),
  ),
  wrong(
    'answers DELETE and keeps the id',
    /ended session/,
    ...issuing(REFUSE),
    first("app.delete('/mcp', (_req, res) => res.sendStatus(200));"),
  ),
  wrong('gives everyone one session id', /same session id/, ...issuing(REFUSE, "'the-session'")),
  SHARES_BETWEEN_REQUESTS,
];
