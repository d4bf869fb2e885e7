import { send } from '../../../src/cases/raw-request.ts';
import { ensure, type Check } from '../../harness/case.ts';

const LIMIT = 'A request of 5 MB is answered, and one of 9 MB still gets 413';

export default {
  title: 'A Python server refuses a request over 4 MB',
  beforeFails: { requirement: LIMIT, symptom: 'Request body too large' },
  async run(bench) {
    const server = await bench.serveSubject('Server');
    bench.emit({ type: 'note', text: 'The requests are too large to show here.' });
    async function ensureStatus(megabytes: number, expected: number): Promise<void> {
      const connection = server.connect();
      bench.defer(() => connection.close());
      const message = { id: 1, method: 'ping', params: { text: 'x'.repeat(megabytes * 1e6) } };
      const { status, body } = await send(connection.fetch, { message });
      ensure(status === expected, `${megabytes} MB was answered ${status}: ${body}`);
    }
    await bench.require(LIMIT, () => ensureStatus(5, 200).then(() => ensureStatus(9, 413)));
  },
} satisfies Check;
