import { link } from '../link.ts';
import { answer } from './answer.ts';

answer(link);
