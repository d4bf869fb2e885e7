import { besideSse } from '../../../src/cases/python-rules.ts';

export default besideSse('Add Streamable HTTP to an MCPServer on SDK 2.x', 'sdk2');
