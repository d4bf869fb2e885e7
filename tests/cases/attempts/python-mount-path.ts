import { wrong } from '../attempt.ts';
import { SHARING } from '../python-edits.ts';

export default [
  SHARING,
  wrong(
    'mounts an endpoint named / at /mcp',
    /Streamable HTTP client.*redirect/i,
    ['stateless_http=True', 'stateless_http=True, streamable_http_path="/"'],
    ['app.mount("/",', 'app.mount("/mcp",'],
  ),
  wrong('mounts before its own routes', /own start-up.*404/, [
    '@app.get',
    'app.mount("/", mcp_app)\n@app.get',
  ]),
];
