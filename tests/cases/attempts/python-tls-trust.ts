import { wrong } from '../attempt.ts';

export default [wrong('turns verification off', /was not refused/, ['verify=context', 'verify=False'])];
