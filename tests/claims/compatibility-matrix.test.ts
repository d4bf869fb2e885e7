import { expect, test } from 'vitest';
import { recordRow } from '../../src/build/recordings/matrix.ts';
import { MATRIX_SERVERS } from '../../src/cases/compatibility-matrix.ts';

const [OLD, NEW] = ['2025-11-25', '2026-07-28'];
const UNSUPPORTED = { status: 400, code: -32022 };
const NO_ERA = { message: expect.stringContaining('Version negotiation failed') };
const refused = (status) => ({ status });

// Clients, in order: HTTP+SSE, SDK 1 Streamable, SDK 2 default, SDK 2 auto, SDK 2 pinned, Python HTTP+SSE, Python.
const EXPECTED = {
  'http-sse': [OLD, refused(404), refused(404), refused(404), NO_ERA, OLD, refused(404)],
  sessions: [refused(400), OLD, OLD, OLD, NO_ERA, refused(400), OLD],
  stateless: [refused(405), OLD, OLD, OLD, NO_ERA, refused(405), OLD],
  'both-eras': [refused(405), OLD, OLD, NEW, NEW, refused(405), NEW],
  'modern-only': [refused(405), UNSUPPORTED, UNSUPPORTED, NEW, NEW, refused(405), NEW],
  'three-generations': [OLD, OLD, OLD, NEW, NEW, OLD, NEW],
  'python-http-sse': [OLD, refused(405), refused(405), refused(405), NO_ERA, NEW, refused(405)],
  'python-stateless': [refused(405), OLD, OLD, NEW, NEW, refused(405), NEW],
  'python-1': [OLD, OLD, OLD, OLD, NO_ERA, OLD, OLD],
  fastmcp: [OLD, OLD, OLD, NEW, NEW, NEW, NEW],
  'go-sessions': [
    refused(400),
    OLD,
    OLD,
    OLD,
    { message: `Unsupported protocol version: ${NEW}` },
    refused(400),
    OLD,
  ],
  'go-stateless': [OLD, OLD, OLD, NEW, NEW, OLD, NEW],
};

test.concurrent.each(Object.keys(MATRIX_SERVERS))('each client against the %s server', async (server) => {
  const cells = await recordRow(server);
  expect(cells.map(({ revision, failure }) => failure ?? revision)).toMatchObject(EXPECTED[server]);
});
