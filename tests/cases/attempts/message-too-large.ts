import { right, wrong } from '../attempt.ts';
import { SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

export default [
  right('lets the transport read the body', 'before', ['app.use(express.json());', '']),
  wrong('has no real limit', /read all 5 MB/, ["'4mb'", "'100gb'"]),
  wrong('adds its parser after the old one', /Payload Too Large/, [
    '// The default',
    'app.use(express.json());\n//',
  ]),
  SHARES_BETWEEN_REQUESTS,
];
