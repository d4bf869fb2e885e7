import { right, wrong } from '../attempt.ts';
import { SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

const ACCEPT = 'res.status(202).end();';

export default [
  right('leaves notifications to the transport', 'after', [ACCEPT, 'next();']),
  wrong('refuses notifications', /calls the tool/, [ACCEPT, 'res.sendStatus(400);']),
  wrong('sends a word with its 202', /the body Accepted/, [ACCEPT, 'res.sendStatus(202);']),
  wrong('answers 204', /got 204/, [ACCEPT, 'res.status(204).end();']),
  wrong('accepts only what it knows', /unknown got 404/, [
    ACCEPT,
    "res.status(req.body.method.startsWith('notifications/') ? 202 : 404).end();",
  ]),
  SHARES_BETWEEN_REQUESTS,
];
