import type { Check } from '../../harness/case.ts';
import check from '../auth-challenge/check.ts';

export default {
  ...check,
  title: 'A 401 that says where to sign in, in Python',
  beforeFails: { ...check.beforeFails, symptom: 'Invalid OAuth error response' },
} satisfies Check;
