import { wrong } from '../attempt.ts';
import { SHARING } from '../python-edits.ts';

export default [
  SHARING,
  wrong(
    'puts the prefix in its routes',
    /HTTP\+SSE client.*404/,
    [', root_path="/github"', ''],
    ['stateless_http=True', 'stateless_http=True, streamable_http_path="/github/mcp"'],
    ['sse_app()', 'sse_app(message_path="/github/messages/")'],
  ),
];
