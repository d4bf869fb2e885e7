import type { Check } from '../../harness/case.ts';
import check from '../redirect/check.ts';

export default {
  ...check,
  title: 'FastAPI redirects /mcp to a mounted app at /mcp/',
  beforeFails: { ...check.beforeFails, symptom: 'Redirect to plain http not followed' },
} satisfies Check;
