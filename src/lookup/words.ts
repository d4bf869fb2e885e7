import { stemmer } from 'stemmer';

// What logs put between words: colour codes, and escapes from JSON, shells, URLs and HTML.
const NOISE = /\[[\d;]{1,20}m|\\(?:u[\da-f]{4}|x[\da-f]{2}|0\d\d|e(?=\[)|[nrt])|%[0-7][\da-f]|&#?\w{2,6};/g;
const NEGATION = /\bcan(?:not|['’]?t)\b|n['’]t\b/g;
const INVISIBLE = /[\0\u00ad\u200b]/g;
// A time, an address or a line and column is one word, so that no part of it passes for a status code.
const WORD = /\d+(?:[-.:,]\d+){1,8}|(?<=\.)(?:java|[jt]s|py|go|rs|cs):\d+|[a-z\d]+/g;
const ADDRESS_AND_PORT = /(localhost|\.\d{1,3}\.\d{1,3}|::1\]?):(?=\d{4,5}\b)/g;
const FRAME = /^[ \t|]+(?:at (?:async |new )?\S+?(?: ?\(|:\d)|File ").*/gm;
// A name before a dot or a bracket is code, not a message.
const NAME = /\b[A-Z][A-Za-z]{1,60}[A-Z][a-z]{1,20}\b(?![.(]\w)/g;
const NAME_JOINT = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])/g;

function stemOf(word: string): string {
  // The stemmer would make this "author", and knows only its American spelling.
  if (/^authori[sz](?:e[ds]?|ation)$/.test(word)) return 'authorise';
  // And it would make this the same as "executing".
  if (/^executables?$/.test(word)) return 'executable';
  // And this the same as "sample".
  if (word === 'sampling') return word;
  return /^[a-z]{3,24}$/.test(word) ? stemmer(word) : word;
}

/** The text without what a reader cannot see, and with one form of each letter. */
export function plainText(text: string): string {
  return text.normalize('NFKC').replace(INVISIBLE, '');
}

/** The frames of a stack trace say where something happened, and not what. */
export function withoutFrames(text: string): string {
  return text.replace(FRAME, '');
}

/** The text without what its writer was free to name: URLs, paths, `a-b`, `a.b`, and a word in quotes or brackets. */
export function withoutNames(text: string): string {
  return text.replace(/[^\s,{}()]+/g, (token) =>
    /\w[-./\\@]\w|^["'`[<][\w ]+["'`\]>]\W*$/.test(token) ? '' : token,
  );
}

/** Spells out a name such as SessionNotFoundException, unless it is known as one word. */
export function splitNames(text: string, known: ReadonlySet<string>): string {
  return text.replace(NAME, (name) =>
    known.has(stemOf(name.toLowerCase())) ? name : name.replace(NAME_JOINT, ' '),
  );
}

/** The stem of each word, whatever its case and whatever stands between the words. */
export function wordsOf(text: string): string[] {
  const spelt = text.toLowerCase().replace(NEGATION, ' not').replace(ADDRESS_AND_PORT, '$1 port ');
  const words = spelt.replace(NOISE, ' ').match(WORD) ?? [];
  const stems = new Map<string, string>();
  return words.map((word) => {
    let stem = stems.get(word);
    if (stem === undefined) stems.set(word, (stem = stemOf(word)));
    return stem;
  });
}

const LINE_END = '0eol';

/** The words of a text, and for each the number of its line. */
export function wordsByLine(text: string): { words: string[]; lines: number[] } {
  const words: string[] = [];
  const lines: number[] = [];
  let line = 0;
  for (const word of wordsOf(text.replaceAll('\n', ` ${LINE_END} `))) {
    if (word === LINE_END) line++;
    else lines[words.push(word) - 1] = line;
  }
  return { words, lines };
}

/** The phrases of a list that commas separate. */
export function phrasesOf(list: string): string[][] {
  return list.split(/,\s+/).map(wordsOf);
}

/** The groups of phrases in a clue such as `a|b + c`. */
export function groupsOf(clue: string): string[][][] {
  return clue.split(' + ').map((group) => group.split('|').map(wordsOf));
}

const FILLER = new Set(
  wordsOf(`a an the and or but of to in on at by for from with as is are was were be been it its this that there
    i we my our me you your they their has have had do does did will would can so if then than when while
    get gets got why what how help please just very really always everything something somehow now use fix bug issue problem java io lang util net system exception errno runtimeerror typeerror valueerror syntaxerror error info warn warning not mcp
    cause com www example org please occurred unhandled uncaught detail details reason indicate`),
);

/** Whether a word says anything about the subject. */
export function isTelling(word: string): boolean {
  return !FILLER.has(word) && /^(?:[a-z]{2,}\d?|\d{3}|32\d{3})$/.test(word);
}
