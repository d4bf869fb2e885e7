import { right, wrong } from '../attempt.ts';
import { HARD_CODED, SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

const LOOK_UP = /const result = lookUps[^]*?return result;/;
const keyedBy = (does, caughtBy, key) => wrong(does, caughtBy, ['lookUp(name,', `lookUp(${key},`]);

export default [
  right(
    'keys by the whole input, and logs nothing',
    'before',
    ['`${TOOL_NAME}:${requestId}`', 'JSON.stringify(input)'],
    [/console\.log\(`(call|github).*/g, ''],
  ),
  right('keys by the name in lower case', 'before', [
    '${requestId}`, () =>',
    '${name.toLowerCase()}`, () =>',
  ]),
  HARD_CODED,
  SHARES_BETWEEN_REQUESTS,
  keyedBy('keys by the repository without its owner', /^09:30.*website and was told/, 'input.repo'),
  keyedBy('adds that name to the request id', /^09:30.*website and was told/, '`${requestId}:${input.repo}`'),
  wrong('shares nothing', /^10:00.*GitHub got 3 requests/, [LOOK_UP, 'return ask();']),
  keyedBy('runs the owner and the name together', /^09:30.*was told about web/, 'input.owner + input.repo'),
  wrong('keeps every answer for ever', /^06:00/, ['.finally(() => lookUps.delete(key))', '']),
  wrong('serves one call at a time', /^08:00/, [
    LOOK_UP,
    'return (globalThis.queue = Promise.resolve(globalThis.queue).then(ask));',
  ]),
  { ...right('blames the JSON answers', 'before', ['enableJsonResponse: true,', '']), caughtBy: /^09:00/ },
];
