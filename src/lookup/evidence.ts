// The ways in which a text can point to a fault, from the strictest to the loosest.
import { firstBetween, shortest, type Paste, type Phrase } from './paste.ts';
import { isTelling } from './words.ts';

/** How many words may stand for the `…` in a message. */
const GAP = 12;
/** How far apart words may stand and still be about one thing. */
const REACH = 16;

/** Says whether evidence at a position counts. */
export type Filter = (position: number) => boolean;

export function isNear(positions: readonly number[], position: number): boolean {
  return firstBetween(positions, position - REACH, position + REACH) !== undefined;
}

/** Whether the text has the parts of a message, word for word and in order. */
export function quotes(paste: Paste, parts: readonly Phrase[], counts: Filter): boolean {
  const [starts = [], ...later] = parts.map((part) => paste.find(part));
  return starts.filter(counts).some((start) => {
    let position: number | undefined = start;
    return later.every((positions, index) => {
      const end = position! + parts[index]!.length;
      position = firstBetween(positions, end, end + GAP);
      return position !== undefined;
    });
  });
}

/** Where one phrase of each group stands in the same passage. */
export function placesOf(paste: Paste, groups: readonly (readonly Phrase[])[]): number[] {
  // Most clues fail here, before the many positions of a common word have been gathered.
  if (!groups.every((phrases) => phrases.some((phrase) => paste.find(phrase).length > 0))) return [];
  const lists = groups.map((phrases) => paste.findAny(phrases));
  return shortest(lists).filter((anchor) => lists.every((list) => isNear(list, anchor)));
}

const LEAST_LIKENESS = 0.55;

/** The largest share of a sentence's words, by weight, that one passage has. 0 if that is too little to mean much. */
export function likeness(paste: Paste, shares: ReadonlyMap<string, number>, counts: Filter): number {
  const present = [...shares]
    .map(([word, share]) => ({ share, positions: paste.find([word]) }))
    .filter(({ positions }) => positions.length > 0);
  // Two words of a longer sentence meet by chance too often.
  const enough = Math.max(2, Math.min(shares.size, 3));
  const total = (found: typeof present): number =>
    found.length < enough ? 0 : found.reduce((sum, { share }) => sum + share, 0);
  const most = total(present);
  if (most < LEAST_LIKENESS) return 0;

  let best = 0;
  for (const anchor of shortest(present.map(({ positions }) => positions))) {
    if (counts(anchor))
      best = Math.max(best, total(present.filter(({ positions }) => isNear(positions, anchor))));
    if (best === most) break;
  }
  return best < LEAST_LIKENESS ? 0 : Math.round(best * 1000) / 1000;
}

/** The weight of shared words at which the overlap is a half. */
const HALF_OVERLAP = 8;

/** From 0 towards 1: how many of a fault's words the text has, by weight and in any order. */
export function overlap(paste: Paste, topic: ReadonlyMap<string, number>, counts: Filter): number {
  let shared = 0;
  for (const [word, weight] of topic) if (paste.find([word]).some(counts)) shared += weight;
  return shared / (shared + HALF_OVERLAP);
}

/** Whether the text is a few words, all taken from one sentence. */
export function isExcerpt({ words }: Paste, sentence: ReadonlyMap<string, number>): boolean {
  // A program's message shares a few words with some sentence by chance.
  if (words.length > REACH || words.includes('error')) return false;
  const telling = words.filter(isTelling);
  return telling.length >= 2 && telling.every((word) => sentence.has(word));
}
