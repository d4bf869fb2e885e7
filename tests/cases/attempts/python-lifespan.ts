import { wrong } from '../attempt.ts';
import { SHARING } from '../python-edits.ts';

export default [
  SHARING,
  wrong('replaces its own lifespan', /own start-up.*500/, [
    'lifespan=lifespan',
    'lifespan=mcp_app.router.lifespan_context',
  ]),
];
