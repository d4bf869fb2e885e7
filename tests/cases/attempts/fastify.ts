import { wrong } from '../attempt.ts';
import { besideSse } from '../common-attempts.ts';

export default [
  ...besideSse([' || headers.origin', '']),
  wrong('keeps the parsed body', /Invalid JSON/, [
    /(?<=handleRequest\(request.raw, reply.raw), request.body/,
    '',
  ]),
];
