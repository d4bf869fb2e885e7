import { isNear, placesOf } from './evidence.ts';
import { MAX_CHARACTERS, TooLongError } from './limit.ts';
import { passagesOf } from './passages.ts';
import { Paste } from './paste.ts';
import { CATALOGUE_WORDS, PROFILES } from './profiles.ts';
import {
  COMPLAINTS,
  MENTIONS_MCP,
  MENTIONS_OTHER_PROTOCOL,
  MENTIONS_TRANSPORT,
  SETTING_TERMS,
  TROUBLE_WORDS,
} from './subject.ts';
import { UNCOVERED } from './uncovered.ts';
import { usualCauses, VAGUE_WORDS } from './vague.ts';
import { failedStatuses, HINT, rank, type Reading, type Weighing } from './weigh.ts';
import {
  isTelling,
  plainText,
  splitNames,
  withoutFrames,
  withoutNames,
  wordsByLine,
  wordsOf,
} from './words.ts';

export type Match = Pick<Weighing, 'fault' | 'quoted'>;

const MOST_MATCHES = 5;
const USUAL_MATCHES = 3;
/** A match far behind the best is not worth reading. */
const LEAST_SHARE_OF_BEST = 0.4;
/** Each word that no page uses calls for one more unit of evidence. In a text that names MCP, only this many do. */
const MOST_DOUBT = 3;
/** Any log is full of such words. One simple clue is still too little there. */
const LOG_DOUBT = 1;
/** Longer than this, a text is a log, most of which is about things that went well. */
const LONGEST_DESCRIPTION_WORDS = 150;
const MOST_CHARACTERS_READ_WHOLE = 20_000;

const FAILED_STATUSES = [...new Set(PROFILES.flatMap(({ fault }) => failedStatuses(fault)))];
const TROUBLE = [
  ...TROUBLE_WORDS,
  'failure',
  // In a log, a bare 404 is as likely to be an id or a size.
  ...FAILED_STATUSES.flatMap((code) =>
    ['http', 'http/1.1', 'status', 'code'].map((word) => `${word} ${code}`),
  ),
].map(wordsOf);
const FAMILIAR = new Set([
  ...CATALOGUE_WORDS,
  ...VAGUE_WORDS,
  ...[TROUBLE, COMPLAINTS, SETTING_TERMS].flat(2),
]);
const VOCABULARY = new Set([...FAMILIAR, ...UNCOVERED.flat(3)]);

/** How much of a text is about something else: its words that no page uses, but for names. */
function doubtOf(text: string, mentionsMcp: boolean): number {
  if (MENTIONS_TRANSPORT.test(text)) return 0;
  const words = wordsOf(splitNames(withoutNames(text), VOCABULARY));
  const strange = new Set(words.filter((word) => isTelling(word) && !FAMILIAR.has(word))).size;
  // Two may be the server's name.
  return mentionsMcp ? Math.min(Math.max(0, strange - 2), MOST_DOUBT) : strange;
}

/** The faults whose own message is quoted, and any other that the rest of the text points to by itself. */
function exactMatches(paste: Paste, ranked: Weighing[], reading: Reading, isLog: boolean): Weighing[] {
  const exact = ranked.filter(({ quoted }) => quoted?.distinctive);
  const explained = new Set(exact.flatMap(({ quoted }) => quoted!.parts.flat()));
  const rest = new Paste(
    paste.words,
    [...VOCABULARY].filter((word) => !explained.has(word)),
  );
  // The healthy lines around an error meet clues by chance, so in a log only another message counts.
  const others = rank(rest, reading).filter(({ evidence, quoted }) =>
    isLog ? quoted : evidence >= 2 * HINT,
  );
  return ranked.filter((one) => exact.includes(one) || others.some(({ fault }) => fault === one.fault));
}

function causesOf(plain: string): Weighing[] {
  const isLong = plain.length > MOST_CHARACTERS_READ_WHOLE;
  const read = withoutFrames(isLong ? passagesOf(plain) : plain);
  const { words, lines } = wordsByLine(splitNames(read, VOCABULARY));
  const paste = new Paste(words, VOCABULARY);
  const isLog = isLong || paste.words.length > LONGEST_DESCRIPTION_WORDS;
  const mentionsMcp = MENTIONS_MCP.test(plain);
  const uncovered = new Set(UNCOVERED.flatMap((groups) => placesOf(paste, groups)).map((at) => lines[at]));
  // A short text is about one thing. A log may have a fault on one line and other trouble on the next.
  const isCovered = (position: number): boolean =>
    isLog ? !uncovered.has(lines[position]) : uncovered.size === 0;
  const trouble = paste.findAny(TROUBLE).filter(isCovered);
  const reading: Reading = {
    counts: (position) => isCovered(position) && (!isLog || isNear(trouble, position)),
    countsQuoted: isCovered,
  };

  const ranked = rank(paste, reading);
  if (ranked.some(({ quoted }) => quoted?.distinctive)) return exactMatches(paste, ranked, reading, isLog);
  if (!isLog && uncovered.size > 0) return [];
  if (!mentionsMcp && (isLog || MENTIONS_OTHER_PROTOCOL.test(plain))) return [];

  const doubt = isLog ? LOG_DOUBT : doubtOf(read, mentionsMcp);
  const usual = (isLog ? [] : usualCauses(paste)).flatMap((slug) =>
    ranked.filter(({ fault }) => fault.slug === slug),
  );
  const best = ranked.find(({ evidence, signed }) => signed || evidence >= HINT + doubt);
  if (!best) return doubt === 0 ? usual : [];
  const least = Math.max(HINT, LEAST_SHARE_OF_BEST * best.evidence);
  const likely = ranked.filter(({ evidence }) => evidence >= least);
  // A vague message is a little evidence for each of its usual causes.
  return [...new Set([...likely, ...usual])].slice(0, Math.max(likely.length, USUAL_MATCHES));
}

/** The likely causes of an error or a symptom, best first. Empty when the evidence is thin. */
export function lookUp(text: string): Match[] {
  if (text.length > MAX_CHARACTERS) throw new TooLongError();
  return causesOf(plainText(text))
    .slice(0, MOST_MATCHES)
    .map(({ fault, quoted }) => ({ fault, quoted }));
}
