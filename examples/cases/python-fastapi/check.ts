import { besideSse } from '../../../src/cases/python-rules.ts';

export default besideSse('Add Streamable HTTP beside a hand-wired SseServerTransport', 'sdk1');
