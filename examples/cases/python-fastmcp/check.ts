import { besideSse } from '../../../src/cases/python-rules.ts';

export default besideSse('Add Streamable HTTP to a server on the fastmcp package', 'sdk2');
