import { randomBytes } from 'node:crypto';
import { deflateSync, inflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { newProject } from './project.ts';
import { fragmentOf, projectIn } from './share.ts';

const linkTo = (value) => `#share=1.${deflateSync(JSON.stringify(value)).toString('base64url')}`;
const jsonIn = (fragment) =>
  String(inflateSync(Buffer.from(fragment.slice('#share=1.'.length), 'base64url')));
const GOOD = { name: 'a', entry: 'a.js', files: { 'a.js': 'é' }, env: 'KEY=\n' };

test('any text comes back from a link as it was', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), async (text) => {
      const files = { 'src/a b.ts': text, 'data.json': '\uFEFF\r\n' };
      expect((await projectIn(await fragmentOf(newProject('é', files)))).files).toEqual(files);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('version 1 opens as the reference describes it, also with a full stop after it', async () => {
  expect(await projectIn(`${linkTo(GOOD)}).`)).toMatchObject(GOOD);
});

test('a link holds no secret, and opening one sets no variable', async () => {
  const secret = ['.env', '.env.local', 'api/.ENV', 'prod.env', '.npmrc', 'tls.pem'].map((path) => [
    path,
    'SECRET',
  ]);
  const fragment = await fragmentOf({
    ...newProject('a', { 'a.js': '', ...Object.fromEntries(secret) }),
    env: 'A=SECRET\r\nexport B = "one\nSECRET=="\n# SECRET=1',
    headers: 'Authorization: SECRET',
    args: '--key SECRET',
    path: '/sse?key=SECRET',
  });
  expect(JSON.parse(jsonIn(fragment))).toEqual({
    name: 'a',
    entry: 'a.js',
    files: { 'a.js': '' },
    env: 'A=\nB=\n',
  });
  expect((await projectIn(linkTo({ ...GOOD, env: 'KEY=1' }))).env).toBe('KEY=\n');
});

test.each([
  ['cut short', linkTo(GOOD).slice(0, -6), /damaged/],
  ['empty', '#share=', /damaged/],
  ['of a later version', '#share=2.abc', /version 2 .* reads version 1/],
  ['with no entry', linkTo({ ...GOOD, entry: 'b.js' }), /damaged/],
  ['with a path that climbs', linkTo({ ...GOOD, files: { 'a.js': '', '../b': '' } }), /damaged/],
  [
    'with a file that is too long',
    linkTo({ ...GOOD, files: { 'a.js': ' '.repeat(1_000_001) } }),
    /a\.js is over/,
  ],
  ['too long', `#share=1.${'a'.repeat(64_000)}`, /64,000/],
])('a link that is %s is refused', async (_name, fragment, message) => {
  await expect(projectIn(fragment)).rejects.toThrow(message);
});

test('files that need too long a link are refused', async () => {
  const project = newProject('a', { 'a.js': randomBytes(50_000).toString('hex') });
  await expect(fragmentOf(project)).rejects.toThrow(/the limit is 64,000/);
});
