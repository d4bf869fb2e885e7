import type { Check } from '../../harness/case.ts';
import check from '../cors/check.ts';

export default {
  ...check,
  title: 'A browser hides a Python server’s session id from the page',
  beforeFails: { ...check.beforeFails, symptom: 'Missing session ID' },
} satisfies Check;
