import type { Check } from '../../harness/case.ts';
import check from '../old-sdk/check.ts';

export default {
  ...check,
  title: 'Code for Python SDK 1, with SDK 2 installed',
  beforeFails: { ...check.beforeFails, symptom: "No module named 'mcp.server.fastmcp'" },
} satisfies Check;
