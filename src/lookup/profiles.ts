// The catalogue, turned into the words that the lookup searches for.
// Titles and descriptions are left out, so that an edit to the prose cannot change a measured ranking.
import { FAULTS } from './catalogue.ts';
import type { Phrase } from './paste.ts';
import type { Fault } from './schema.ts';
import { groupsOf, isTelling, wordsOf } from './words.ts';

export interface KnownError {
  text: string;
  parts: Phrase[];
  /** Whether any software might say it. */
  common: boolean;
  /** Whether quoting it is enough, with no other sign that the text is about MCP. */
  distinctive: boolean;
}

export interface Profile {
  fault: Fault;
  errors: KnownError[];
  clues: Phrase[][][];
  signs: Phrase[][][];
  /** For each symptom: its words, and the share of its meaning that each carries. */
  sentences: Map<string, number>[];
  /** Every word used of it, and how much the word says. */
  topic: Map<string, number>;
  /** From 1 for the most often reported fault, down towards 0. */
  commonness: number;
}

function errorsOf({ errors }: Fault): KnownError[] {
  return [...new Set(Object.values(errors).flat())].map((text) => {
    const parts = text
      .split('…')
      .map(wordsOf)
      .filter((part) => part.length > 0);
    const common = errors['Any software']?.includes(text) ?? false;
    return { text, parts, common, distinctive: !common && parts.flat().length > 2 };
  });
}

function sentencesOf({ symptoms, rewordings }: Fault): string[][] {
  return [...symptoms, ...rewordings].map((text) => [...new Set(wordsOf(text).filter(isTelling))]);
}

const wordsByFault = FAULTS.map(({ question, symptoms, rewordings, errors, clues, signs = [], statuses }) =>
  wordsOf([question, symptoms, rewordings, Object.values(errors), clues, signs, statuses].flat(2).join(' ')),
);

function tally(words: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

const faultsByWord = tally(wordsByFault.flatMap((words) => [...new Set(words)]));

/** A word that few faults use says more. */
function rarityOf(word: string): number {
  return Math.log(1 + FAULTS.length / faultsByWord.get(word)!);
}

function sharesOf(sentence: string[]): Map<string, number> {
  const total = sentence.reduce((sum, word) => sum + rarityOf(word), 0);
  return new Map(sentence.map((word) => [word, rarityOf(word) / total]));
}

/** A word that a fault uses again and again says more about it, up to a point. */
function topicOf(words: string[]): Map<string, number> {
  const uses = [...tally(words)].filter(([word]) => isTelling(word));
  return new Map(uses.map(([word, count]) => [word, (rarityOf(word) * 2 * count) / (count + 3)]));
}

export const PROFILES: Profile[] = FAULTS.map((fault, index) => ({
  fault,
  errors: errorsOf(fault),
  clues: fault.clues.map(groupsOf),
  signs: (fault.signs ?? []).map(groupsOf),
  sentences: sentencesOf(fault).map(sharesOf),
  topic: topicOf(wordsByFault[index]!),
  commonness: 1 - index / FAULTS.length,
}));

/** Every word that the catalogue uses. */
export const CATALOGUE_WORDS: readonly string[] = [...faultsByWord.keys()];
