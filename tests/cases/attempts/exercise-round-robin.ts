import { right, wrong } from '../attempt.ts';
import { HARD_CODED, SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

const NO_SESSION = ['sessionIdGenerator: randomUUID,', 'enableJsonResponse: true,'];

const joinedBy = (separator) => [
  NO_SESSION,
  ['const handle = randomUUID();', `const handle = Object.values(bookmark).join('${separator}');`],
  [
    'const bookmark = bookmarks.get(handle);',
    `const [owner, repo, stars] = handle.split('${separator}');
    const bookmark = stars && { owner, repo, stars: +stars };`,
  ],
];

const encryptedWith = (key) => [
  /\/\/ The handle carries[^]*(?=function createServer)/,
  `import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
  const key = ${key};
  function saveBookmark(bookmark) {
    const iv = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', key, iv);
    const sealed = Buffer.concat([cipher.update(JSON.stringify(bookmark)), cipher.final()]);
    return Buffer.concat([iv, cipher.getAuthTag(), sealed]).toString('base64url');
  }
  function loadBookmark(handle) {
    try {
      const bytes = Buffer.from(handle, 'base64url');
      const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, 12));
      decipher.setAuthTag(bytes.subarray(12, 28));
      return JSON.parse(decipher.update(bytes.subarray(28), undefined, 'utf8') + decipher.final('utf8'));
    } catch {
      throw new Error('Unknown bookmark');
    }
  }
  `,
];

export default [
  right('joins the bookmark’s parts', 'before', ...joinedBy('/')),
  right('encrypts the bookmark', 'after', encryptedWith("createHash('sha256').update('shared').digest()")),
  HARD_CODED,
  SHARES_BETWEEN_REQUESTS,
  {
    ...right('keeps the table of bookmarks', 'before', NO_SESSION),
    caughtBy: /works on the others: stars_since failed: Unknown bookmark/,
  },
  { ...right('joins the parts with a dot', 'before', ...joinedBy('.')), caughtBy: /stars_since failed/ },
  wrong(
    'gives each instance its own key',
    /works on the others.*Unknown bookmark/,
    encryptedWith('randomBytes(32)'),
  ),
  wrong('always reports no gain', /stars_since says 0/, ['String(gained)', "'0'"]),
  wrong('trusts any JSON', /A made-up handle.*lacks a bookmark’s fields/, ['snapshotSchema.parse(', '(']),
  wrong('lets a parser’s error out', /A made-up handle/, [/catch \{\n.*/, 'catch (error) { throw error;']),
  wrong(
    'reads a field of null',
    /For the handle null/,
    [
      /function loadBookmark[^]*(?=function createServer)/,
      `function loadBookmark(handle) {
      let bookmark = {};
      try { bookmark = JSON.parse(handle); } catch {}
      if (!bookmark.repo) throw new Error('Unknown bookmark');
      return bookmark;
    }\n`,
    ],
    [/Buffer\.from\(JSON.*/, 'JSON.stringify(bookmark);'],
  ),
];
