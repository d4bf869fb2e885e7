import { besideSse } from '../../../src/cases/python-rules.ts';

export default besideSse('Add Streamable HTTP to FastMCP on SDK 1.x', 'sdk1');
