import { wrong } from '../attempt.ts';

export default [
  wrong('lets each instance make its own key', /Invalid or expired requestState/, [
    ', request_state_security=security',
    '',
  ]),
];
