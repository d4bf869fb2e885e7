import { wrong } from '../attempt.ts';

export default [
  wrong('prints with no newline', /message was lost/, [
    '    mcp.run(',
    '    print("Ready", end="", flush=True)\n    mcp.run(',
  ]),
];
