import { wrong } from '../attempt.ts';
import { first, SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

export default [
  SHARES_BETWEEN_REQUESTS,
  wrong('replies on the latest transport', /got the result for/, first('let latest;'), [
    'await server.connect(transport);',
    `latest = transport.send.bind(transport);
  transport.send = (message, options) => latest(message, options);
  await server.connect(transport);`,
  ]),
];
