import { insideFastApi } from '../../../src/cases/python-rules.ts';

export default insideFastApi(
  'Start the session manager in the outer app’s lifespan',
  'Internal Server Error',
);
