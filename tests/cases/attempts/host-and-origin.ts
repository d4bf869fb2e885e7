import { wrong } from '../attempt.ts';
import { SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

const HOST_CHECK = /app\.use\(hostHeaderValidation.*/;

export default [
  wrong('drops the Host check', /Host: foreign.example/, [HOST_CHECK, '']),
  wrong('matches the end of a host', /Host: notmcp/, [
    HOST_CHECK,
    'app.use((req, res, next) => /(mcp.example.com|localhost)$/.test(req.hostname) ? next() : res.sendStatus(403));',
  ]),
  wrong('forgets localhost', /still calls/, ["'localhost', ", '']),
  wrong('trusts any origin with localhost in it', /Origin: https:..localhost.foreign/, [
    "req.get('origin') ?",
    "req.get('origin') && !req.get('origin').includes('localhost') ?",
  ]),
  SHARES_BETWEEN_REQUESTS,
];
