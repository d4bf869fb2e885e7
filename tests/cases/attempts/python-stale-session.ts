import { wrong } from '../attempt.ts';

export default [wrong('uses a plain except', /Session not found/, ['except* Session', 'except Session'])];
