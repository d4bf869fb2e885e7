import type { Check } from '../../harness/case.ts';
import check from '../stdout-noise/check.ts';

export default {
  ...check,
  title: 'print() writes to stdout',
  beforeFails: { ...check.beforeFails, symptom: 'is not valid JSON' },
} satisfies Check;
