import { test } from 'vitest';
import { proveRewrite, RUNS } from '../migrate/prove.ts';

test.each(RUNS.filter(([, { quick }]) => !quick))(
  'rewritten, it serves overlapping clients of both kinds: %s',
  (_, server, express) => proveRewrite(server, express),
);
