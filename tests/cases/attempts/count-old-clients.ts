import { right, wrong } from '../attempt.ts';
import { SERVER_AT_MODULE_LEVEL } from '../common-attempts.ts';

const COUNT = 'console.log(`POST ${req.path}`);';

export default [
  right(
    'logs every request to stderr',
    'after',
    [COUNT, ''],
    [
      'const transports',
      'app.use((req, _res, next) => { console.error(req.method, req.path); next(); }); const transports',
    ],
  ),
  wrong('renames the route', /still calls the tool/, ["app.post('/message'", "app.post('/messages'"]),
  wrong('shares one McpServer', /same time/, ...SERVER_AT_MODULE_LEVEL),
  wrong(
    'counts streams',
    /log shows 0/,
    [COUNT, ''],
    ['transports.set(', "console.log('GET /sse'); transports.set("],
  ),
  wrong('logs the whole URL', /no session id/, ['${req.path}', '${req.url}']),
  wrong('logs the name before the handshake', /0 times/, [
    'server.server.oninitialized = () => {',
    'if (server) {',
  ]),
  wrong('logs the name as it came', /new line/, [/JSON\.stringify\(.*\}\)/, 'client']),
  wrong('logs all of a long name', /in full/, ['.slice(0, 100)', '']),
];
