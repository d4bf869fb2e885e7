import type { Check } from '../../harness/case.ts';
import check from '../token-refresh/check.ts';

export default {
  ...check,
  title: 'A Python verifier raises on an expired token, so the client never refreshes it',
  beforeFails: { ...check.beforeFails, symptom: 'The token is invalid or expired' },
} satisfies Check;
