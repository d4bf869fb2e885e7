import { wrong } from '../attempt.ts';
import { ONE_MCP_SERVER, ONE_SSE_TRANSPORT } from '../common-attempts.ts';

const OPENS = 'const counter = openCounter();';
const REGISTERS = 'registerTools(server);';

export default [
  wrong('returns the same McpServer', /Already connected/, ONE_MCP_SERVER),
  wrong('keeps one transport variable', /same time/, ...ONE_SSE_TRANSPORT),
  wrong('wraps the state too', /share one counter/, [OPENS, ''], [REGISTERS, REGISTERS + OPENS]),
  wrong('repeats the start-up work', /opened 3 times/, [REGISTERS, `${REGISTERS} openCounter();`]),
];
