import { migrate } from '../../migrate/migrate.ts';
import type { LinkRequest } from '../link.ts';
import { answer } from './answer.ts';

answer(({ files, entry }: Pick<LinkRequest, 'files' | 'entry'>) => migrate(files, entry));
