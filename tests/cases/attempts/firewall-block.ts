import { wrong } from '../attempt.ts';
import { SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

const EXEMPTION = 'FOR_PROGRAMS.test(req.path)';

export default [
  wrong('turns the rule off', /A bot can reach \/\./, [EXEMPTION, 'true']),
  wrong('exempts one client', /you have been blocked/, [EXEMPTION, "/python/.test(req.get('user-agent'))"]),
  wrong('forgets the sign-in metadata', /blocks \/\.well-known/, [EXEMPTION, "req.path === '/mcp'"]),
  wrong('exempts every path that begins with /mcp', /reach \/mcp-admin/, ['mcp\\/?$', 'mcp']),
  SHARES_BETWEEN_REQUESTS,
  wrong('lists the clients that it knows', /Go-http-client/, [
    EXEMPTION,
    `${EXEMPTION} && /python|node/.test(req.get('user-agent'))`,
  ]),
];
