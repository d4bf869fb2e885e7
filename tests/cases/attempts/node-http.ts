import { besideSse } from '../common-attempts.ts';

export default besideSse([' || req.headers.origin', '']);
