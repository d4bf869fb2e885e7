// The double is of use only while it lacks what WebContainer may.
import { expect, test } from '@playwright/test';
import { attach, mountFiles } from '../../src/runtime/webcontainer/container.ts';
import { LocalContainer } from '../doubles/webcontainer/local-container.ts';
import { CONTAINER_NODES } from '../support/container-nodes.ts';
import { nodeForDouble } from '../webcontainer/fixtures.ts';

const BETS = {
  'hooks.cjs': [`require('module').register('data:text/javascript,')`, 'no loader hooks'],
  'types.ts': ['const count: number = 1;', 'SyntaxError'],
  'native.cjs': [`require('child_process').spawn('ps')`, 'no native program'],
  'from-web.cjs': [`require('stream').Readable.fromWeb(new ReadableStream())`, 'not a function'],
  'bytes.cjs': ['new Response().bytes()', 'not a function'],
  'signal.cjs': [
    `process.on('SIGTERM', () => process.exit()); process.kill(process.pid); setInterval(() => {}, 9)`,
    'SIGTERM',
  ],
  'unref.cjs': [
    `process.channel.unref(); setTimeout(() => { throw new Error('still here'); }, 50).unref()`,
    'still here',
  ],
};
/** With an environment of its own, as the gateway gives its children. */
const PARENT = `require('child_process').fork(process.argv[2], { env: {} }).on('exit', (_, signal) => console.log(signal));`;

for (const major of CONTAINER_NODES) {
  test(`on Node ${major}, the double fails a child that relies on what WebContainer may lack`, async () => {
    const container = new LocalContainer(nodeForDouble(major));
    for (const [file, [source, failure]] of Object.entries(BETS)) {
      await mountFiles(container, { [file]: source, 'parent.cjs': PARENT });
      let output = '';
      await (
        await attach(container, ['node', 'parent.cjs', file], {}, (text) => void (output += text))
      ).exit;
      // Node quotes the line at fault.
      await expect.poll(() => output.replace(source, '')).toContain(failure);
    }
    await container.teardown();
  });
}
