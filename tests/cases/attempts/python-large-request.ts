import { wrong } from '../attempt.ts';

export default [wrong('sets a far higher limit', /9 MB was answered 200/, ['8 * 1024', '800 * 1024'])];
