import { right, wrong } from '../attempt.ts';

export default [
  right('only waits longer', 'before', [
    'timeout: TIMEOUT_MS',
    'timeout: Number(process.env.LONGEST_CALL_MS || 600_000)',
  ]),
  wrong('has no progress callback', /outlasts the 60 s/, [/onprogress: .*/, '']),
  wrong('has no overall limit', /kept waiting/, ['maxTotalTimeout: LONGEST_CALL_MS,', '']),
  wrong('has a limit that progress does not restart', /outlasts the 60 s/, [
    'timeout: TIMEOUT_MS',
    'signal: AbortSignal.timeout(TIMEOUT_MS)',
  ]),
  right('stalls for three seconds', 'after', [
    'console.log(message)',
    '{ if (!message.includes("1 of 2")) return; for (const end = Date.now() + 3000; Date.now() < end; ); }',
  ]),
];
