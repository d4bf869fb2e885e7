import { wrong } from '../attempt.ts';
import { SHARING } from '../python-edits.ts';

export default [
  wrong(
    'serves only /mcp',
    /at \/mcp\/:/,
    ['streamable_http_path="/", ', ''],
    ['api.mount("/mcp"', 'api.mount("/"'],
    ['== "/mcp"', '== ""'],
  ),
  SHARING,
];
