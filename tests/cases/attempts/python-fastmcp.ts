import { wrong } from '../attempt.ts';
import { REFUSES_2026, SHARING, withoutSse } from '../python-edits.ts';

export default [
  withoutSse(),
  SHARING,
  wrong('passes transport_security', /TypeError.*unexpected keyword argument 'transport_security'/, [
    'host_origin_protection=True',
    'transport_security=None',
  ]),
  wrong(
    'keeps the defaults, and refuses 2026-07-28',
    /sse refuses.*200/,
    ['stateless_http=True, host_origin_protection=True', ''],
    REFUSES_2026,
  ),
];
