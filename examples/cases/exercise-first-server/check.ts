import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { connectTo, serveAttempt } from '../../client/grading.ts';
import type { RepoClient } from '../../../src/engine/client/repo-client.ts';
import { ensure, type Check } from '../../harness/case.ts';
import { randomBetween } from '../../../src/cases/fresh-github.ts';
import { callTextTool, textFrom } from '../../../src/cases/text-tool.ts';

const TOOL = 'count_words';
const LISTED = 'tools/list shows count_words, with a description';
const WORDS = ['every', 'message', 'isn’t', 'a', 'well-formed', 'request,', 'café', '42'];

function sentenceOf(count: number): string {
  return Array.from({ length: count }, (_, at) => WORDS[at % WORDS.length]).join(' ');
}

async function ensureCount(client: RepoClient, text: string, count: number): Promise<void> {
  const said = await textFrom(client, TOOL, { text }).catch((error: Error) => {
    // The SDK's own account of a result of the wrong shape is a page of JSON.
    ensure(
      !/Invalid tools\/call result/.test(error.message),
      "The result must have the shape { content: [{ type: 'text', text }] }, and text must be a string.",
    );
    throw error;
  });
  ensure(
    said !== '',
    "The result has no text. Return { content: [{ type: 'text', text }] }, as wait does.",
  );
  ensure(
    said.trim() === String(count),
    `For ${JSON.stringify(text)} the answer should be "${count}", but it was "${said}".`,
  );
}

export default {
  title: 'Write your first tool',
  beforeFails: { requirement: LISTED, symptom: 'only wait' },
  async run(bench) {
    const { fetch, connect } = await serveAttempt(bench);
    let connected: RepoClient | undefined;
    let isListed = false;

    function client(): RepoClient {
      ensure(connected && isListed, `There is no ${TOOL} to call yet.`);
      return connected;
    }

    await bench.require(LISTED, async () => {
      connected = await connect();
      const { tools } = await (connected.sdk as Client).listTools();
      const tool = tools.find(({ name }) => name === TOOL);
      ensure(tool, `The server lists only ${tools.map(({ name }) => name).join(', ')}.`);
      isListed = true;
      ensure(tool.description?.trim(), 'It has no description, so a model cannot tell its use.');
      ensure(tool.inputSchema.properties?.text, 'Its inputSchema has no argument named text.');
    });

    await bench.require('It counts the words in a sentence', async () => {
      for (const count of [randomBetween(2, 7), randomBetween(8, 14)])
        await ensureCount(client(), sentenceOf(count), count);
    });

    await bench.require('Extra spaces and line breaks are not words', async () => {
      await ensureCount(client(), ' one  two\nthree ', 3);
      await ensureCount(client(), 'one\r\n\r\ntwo', 2);
      for (const text of ['', '  ']) await ensureCount(client(), text, 0);
    });

    await bench.require('A call whose text is missing, or is no string, is refused', async () => {
      for (const input of [{}, { text: 42 }]) {
        const { text, isError } = await callTextTool(client(), TOOL, input);
        ensure(
          isError && text.includes('validation'),
          `The inputSchema let ${JSON.stringify(input)} through to the tool, which answered: ${text}`,
        );
      }
    });

    await bench.require('wait still works, while another client counts words', async () => {
      const counter = client();
      // A call is in the tool by the time that the headers of its answer arrive.
      let onAnswer = (): void => {};
      const waiter = await connectTo(bench, (url, init) =>
        fetch(url, init).finally(() => init?.method === 'POST' && onAnswer()),
      );
      const begun = new Promise<void>((resolve) => (onAnswer = resolve));
      await Promise.all([
        textFrom(waiter, 'wait', { seconds: 0.2 }),
        begun.then(() => ensureCount(counter, 'still here', 2)),
      ]);
    });
  },
} satisfies Check;
