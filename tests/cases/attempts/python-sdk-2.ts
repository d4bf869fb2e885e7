import { wrong } from '../attempt.ts';
import { REFUSES_2026, SHARING, withoutSse } from '../python-edits.ts';

export default [
  withoutSse(),
  SHARING,
  wrong(
    'passes stateless_http to the constructor',
    /TypeError.*unexpected keyword argument 'stateless_http'/,
    ['"github-stats"', '"github-stats", stateless_http=True'],
  ),
  wrong(
    'keeps sessions, and has no checks',
    /sse refuses.*200/,
    ['stateless_http=True', 'host="0.0.0.0"'],
    ['sse_app()', 'sse_app(host="0.0.0.0")'],
  ),
  wrong('refuses 2026-07-28', /2026-07-28 client/, REFUSES_2026),
];
