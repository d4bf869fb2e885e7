import { wrong } from '../attempt.ts';
import { SHARING } from '../python-edits.ts';

export default [
  wrong('lists no local host', /outside a browser/, ['"localhost:*", ', '']),
  wrong('does not allow DELETE', /may send DELETE/, [', "DELETE"', '']),
  wrong('hides WWW-Authenticate', /may read WWW-Authenticate/, [', "WWW-Authenticate"', '']),
  wrong('keeps the default Origin check', /any other origin/, ['transport_security=security', '']),
  SHARING,
];
