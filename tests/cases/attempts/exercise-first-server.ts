import { right, wrong } from '../attempt.ts';
import { REFUSES_EVERYTHING, sharingBetweenRequests } from '../common-attempts.ts';

const PLACE = '// Register count_words here.';
const counting = (does, caughtBy, words) => wrong(does, caughtBy, ['text.match(/\\S+/g) ?? []', words]);

export default [
  right('splits the text, with a bare shape for its schema', 'before', [
    PLACE,
    `server.registerTool('count_words', { description: 'Word count', inputSchema: { text: z.string() } },
      async (input) => ({ content: [{ type: 'text', text: \`\${input.text.split(/\\s/).filter(Boolean).length}\` }] }));`,
  ]),
  right('uses server.tool and a loop', 'before', [
    PLACE,
    `server.tool('count_words', 'Counts words', { text: z.string().describe('Any text') }, ({ text }) => {
      let count = 0;
      for (const _ of text.matchAll(/[^ \\r\\n\\t]+/g)) count++;
      return { content: [{ type: 'text', text: count.toString() }] };
    });`,
  ]),
  REFUSES_EVERYTHING,
  sharingBetweenRequests(),
  counting('hard-codes the count', /in a sentence.*but it was "3"/, '[1, 2, 3]'),
  counting('splits at each space', /Extra spaces/, "text.split(' ')"),
  counting('finds a word in no text', /For "" the answer should be "0"/, 'text.trim().split(/\\s+/)'),
  counting('finds a word in spaces alone', /For " {2}" the answer/, 'text ? text.trim().split(/\\s+/) : []'),
  counting('knows one kind of line break', /For "one.r/, 'text.split(/[ \\n]/).filter(Boolean)'),
  counting('breaks words at punctuation', /in a sentence/, 'text.match(/\\w+/g) ?? []'),
  counting('has a typo', /txt is not defined.*\(after\.ts, line 17\)/, 'txt.split(" ")'),
  wrong('has no description', /no description/, ["description: 'Counts the words in a text.',", '']),
  wrong('names the argument otherwise', /no argument named text/, ['text: z.string()', 'input: z.string()']),
  wrong('takes anything as the text', /let \{.*\} through/, ['text: z.string()', 'text: z.any()']),
  wrong('returns a number as the text', /text must be a string/, ['String(words.length)', 'words.length']),
  wrong('returns a bare string', /\{ content: \[/, [
    /return .*words\.length.*/,
    'return String(words.length);',
  ]),
  wrong('drops the first tool', /wait still works/, ["'wait'", "'pause'"]),
];
