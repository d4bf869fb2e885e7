import { BEGINNING, right, wrong } from '../attempt.ts';
import { HARD_CODED } from '../common-attempts.ts';

const TO_STDERR = ['process.stdout.write', 'process.stderr.write'];

export default [
  right(
    'redirects the console',
    'before',
    [BEGINNING, 'console.log = console.info = console.error;'],
    TO_STDERR,
  ),
  right(
    'makes a console of its own',
    'before',
    [BEGINNING, 'const log = new console.Console(process.stderr);'],
    [/console\.(info|log)\(/g, 'log.info('],
    TO_STDERR,
  ),
  right(
    'writes to file descriptor 2',
    'before',
    [BEGINNING, "import fs from 'node:fs';"],
    [/(console\.info|console\.log|process\.stdout\.write)\(/g, 'fs.writeSync(2, '],
  ),
  right(
    'logs calls with MCP’s logging notification',
    'after',
    ["version: '1.0.0' }", "version: '1.0.0' }, { capabilities: { logging: {} } }"],
    [/console\.error(?=\(`)/g, "await ((data) => server.sendLoggingMessage({ level: 'info', data }))"],
  ),
  HARD_CODED,
  wrong('silences the log', /Nothing on stderr/, [BEGINNING, 'console.error = () => {};']),
  wrong('drops the line that broke the reply', /stderr says “Finished/, [/console\.error\(`Finished.*/, '']),
  wrong('only ends that line', /These are not: “Finished/, [
    'console.error(`Finished',
    'console.log(`Finished',
  ]),
  wrong('logs with console.group', /These are not: “Looking/, [
    'console.error(`Looking',
    'console.group(`Looking',
  ]),
  wrong('writes to file descriptor 1', /These are not: “Ready/, [
    "console.error('Ready on stdio')",
    "(await import('node:fs')).writeSync(1, 'Ready on stdio\\n')",
  ]),
  wrong('dresses its log as JSON-RPC', /These are not/, [
    BEGINNING,
    "console.error = (log) => console.log(JSON.stringify({ jsonrpc: '2.0', log }));",
  ]),
  wrong('says goodbye on stdout', /These are not: “Bye/, [
    BEGINNING,
    "process.stdin.on('end', () => process.stdout.write('Bye'));",
  ]),
  wrong('exits without a word', /no message at all/, [BEGINNING, 'process.exit(0);']),
  wrong('does not compile', /^The run: SyntaxError/, ['const server =', 'const server = =']),
  wrong('shortens a message', /stderr says “Finished/, [' in ${Date.now() - began} ms', '']),
];
