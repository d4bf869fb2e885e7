import { insideFastApi } from '../../../src/cases/python-rules.ts';

export default insideFastApi('Mount the MCP app at /, not at /mcp', /Not Found|[Rr]edirect/);
