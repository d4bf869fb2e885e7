import { right, wrong } from '../attempt.ts';

export default [
  wrong('has no versionNegotiation', /2025 revision/, [/\{ versionNegotiation.*/, '']),
  wrong('repeats after any error', /sent it 2 times/, ['if (!isLostStream(error)) throw error;', '']),
  wrong('hides other errors', /reported no error/, [
    '(error)) throw error;',
    '(error)) return { content: [] };',
  ]),
  wrong('sends the same message again', /same id/, [
    /waiting\.delete\(id\) &&\s+deliver.*;/,
    'waiting.delete(id) && send(message, options);',
  ]),
  right(
    'pauses before it calls again',
    'after',
    [
      'return client.callTool(',
      'return new Promise((go) => setTimeout(go, 1000)).then(() => client.callTool(',
    ],
    ['} });\n});', '} }));\n});'],
  ),
  wrong(
    'calls again without limit',
    /second drop.*3 times/,
    ['const result = await client.callTool(', 'const again = () => client.callTool('],
    [/return client\.callTool.*\n\}\);/, 'return again(); }); const result = await again();'],
  ),
];
