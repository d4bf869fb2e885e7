import { ANY_ORIGIN, besideSse } from '../common-attempts.ts';

export default besideSse(...ANY_ORIGIN);
