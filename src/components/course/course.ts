import { getCollection } from 'astro:content';
import settings from '../../../site.config.ts';
import { sitePath } from '../../site-path.ts';
import type { Track } from '../../course/learner.ts';
import { courseOf, type Course, type Step } from '../../course/order.ts';

export const TRACKS: Track[] = ['full', 'short'];
export const TRACK_NAMES: Record<Track, string> = { full: 'The full course', short: 'The short version' };

let built: Course | undefined;

export async function loadCourse(): Promise<Course> {
  // Every page asks several times. Only under `npm run dev` can the answer change.
  if (!built || import.meta.env.DEV) built = courseOf(settings.course, await getCollection('docs'));
  return built;
}

export function hrefOf({ id }: Pick<Step, 'id'>): string {
  return sitePath(id === 'index' ? '/' : `/${id}/`);
}

/** Such as "step 2 of 5". Undefined for a page that `steps` leaves out. */
export function placeOf(id: string, steps: Step[]): string | undefined {
  const index = steps.findIndex((step) => step.id === id);
  return index < 0 ? undefined : `step ${index + 1} of ${steps.length}`;
}
