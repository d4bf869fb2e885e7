import { wrong } from '../attempt.ts';

export default [
  wrong('leaves the guard at its default', /foreign Host/, [
    'host_origin_protection=True, allowed_hosts=["mcp.example.com"]',
    '',
  ]),
];
