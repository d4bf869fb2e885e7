import { wrong } from '../attempt.ts';
import { SHARING } from '../python-edits.ts';

export default [
  wrong('takes an outage for a bad token', /could not be checked/, [
    'response.raise_for_status().json()',
    'response.json() if response.is_success else {"active": False}',
  ]),
  SHARING,
];
