import { wrong } from '../attempt.ts';
import { withOneSessionId } from '../common-attempts.ts';

export default [
  wrong('sets only retryInterval', /no event id/, ['eventStore: new RecentEvents(),', '']),
  withOneSessionId(),
];
