import { wrong } from '../attempt.ts';

export default [
  wrong('drops the description', /no description/, ['    """Adds two numbers."""\n', '']),
  wrong('gives the constructor stateless_http', /unexpected keyword argument 'stateless_http'/, [
    '"calculator"',
    '"calculator", stateless_http=True',
  ]),
  wrong('reads inputSchema', /no attribute 'inputSchema'/, [
    'if __name__',
    'import asyncio\nasyncio.run(mcp.list_tools())[0].inputSchema\nif __name__',
  ]),
];
