import { besideSse } from '../common-attempts.ts';

export default besideSse([" || c.req.header('origin')", '']);
