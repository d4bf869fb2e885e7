// How strongly a text points to each fault.
import { isExcerpt, likeness, overlap, placesOf, quotes, type Filter } from './evidence.ts';
import type { Paste, Phrase } from './paste.ts';
import { PROFILES, type KnownError, type Profile } from './profiles.ts';
import type { Fault } from './schema.ts';

/** The weight of the least evidence that means anything, such as one simple clue. */
export const HINT = 2;
const SIGN = 5;

export function failedStatuses({ statuses }: Fault): string[] {
  return statuses.filter((code) => code >= 300).map(String);
}

function lengthOf({ parts }: KnownError): number {
  return parts.flat().length;
}

export interface Weighing {
  fault: Fault;
  /** The longest of its messages that the text quotes. */
  quoted?: KnownError;
  /** Whether the text meets one of its signs. */
  signed: boolean;
  /** From messages, signs, clues and likenesses. */
  evidence: number;
  /** The evidence, and what only puts faults in order: a status, shared words, and how common the fault is. */
  score: number;
}

/** How a text is to be read. */
export interface Reading {
  counts: Filter;
  /** Where a message that any software might say counts. */
  countsQuoted: Filter;
}

function weigh(paste: Paste, profile: Profile, { counts, countsQuoted }: Reading): Weighing {
  const { fault, errors, clues, signs, sentences, topic, commonness } = profile;
  const [quoted] = errors
    .filter(({ parts, distinctive }) => quotes(paste, parts, distinctive ? () => true : countsQuoted))
    .sort((a, b) => Number(b.distinctive) - Number(a.distinctive) || lengthOf(b) - lengthOf(a));
  const quotation = !quoted ? 0 : quoted.distinctive ? 8 + Math.min(lengthOf(quoted), 10) / 5 : 3;

  const isMet = (groups: Phrase[][]): boolean => placesOf(paste, groups).some(counts);
  const signed = signs.some(isMet);
  const cluesMet = clues.filter(isMet).sort((a, b) => b.length - a.length);
  // Clues overlap, so each further one counts for less.
  const clueScore = cluesMet.reduce((sum, groups, index) => sum + (1.5 + groups.length / 2) / (index + 1), 0);

  const closest = Math.max(...sentences.map((shares) => likeness(paste, shares, counts)));
  const resemblance = Math.max(4 * closest, sentences.some((shares) => isExcerpt(paste, shares)) ? HINT : 0);
  const hasStatus = failedStatuses(fault).some((code) => paste.find([code]).length > 0);
  const evidence = quotation + (signed ? SIGN : 0) + clueScore + resemblance;
  return {
    fault,
    quoted,
    signed,
    evidence,
    score: evidence + Number(hasStatus) + 3 * overlap(paste, topic, counts) + commonness / 2,
  };
}

/** Every fault, the likeliest first. */
export function rank(paste: Paste, reading: Reading): Weighing[] {
  return PROFILES.map((profile) => weigh(paste, profile, reading)).sort((a, b) => b.score - a.score);
}
