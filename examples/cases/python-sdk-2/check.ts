import { besideSse } from '../../../src/cases/python-rules.ts';

export default besideSse('Add Streamable HTTP to MCPServer on SDK 2.x', 'sdk2');
