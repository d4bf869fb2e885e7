import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import {
  backupText,
  clashingDrafts,
  countLeftOut,
  currentBackup,
  importBackup,
  MAX_BYTES,
  MAX_RECORDS,
  readBackup,
} from './backup.ts';
import { newProject } from '../workspace/playground/project.ts';
import { allProjects, saveProject } from '../workspace/playground/store.ts';
import { learnerName, saveName } from './learner.ts';
import { answerTo, progressOf, saveAnswer, saveProgress } from './records.ts';

// Every later release must open this file whole. Add a fixture for a new version; never edit this one.
const V1_TEXT = readFileSync(`${import.meta.dirname}/export-v1.fixture.json`, 'utf8');
const V1 = JSON.parse(V1_TEXT);
const read = (value) => readBackup(new Blob([typeof value === 'string' ? value : JSON.stringify(value)]));

let stored;
let room;
beforeEach(() => {
  room = Infinity;
  stored = Object.create({
    getItem: (key) => stored[key] ?? null,
    removeItem: (key) => delete stored[key],
    setItem(key, text) {
      if (JSON.stringify({ ...stored, [key]: text }).length > room)
        throw new DOMException('', 'QuotaExceededError');
      stored[key] = text;
    },
  });
  vi.stubGlobal('localStorage', stored);
  vi.stubGlobal('dispatchEvent', () => {});
});

test('version 1 of the export opens whole, and is exported again as it was', async () => {
  importBackup(await read(V1_TEXT), 'mine');
  expect(currentBackup()).toEqual(V1);
});

test('version 1 of each stored record opens whole', () => {
  stored['mcp-lab:progress:course/exercise-get'] = JSON.stringify(V1.progress[0]);
  stored['mcp-lab:answer:course/predict-round-robin#posts'] = JSON.stringify(V1.answers[0]);
  expect(progressOf('course/exercise-get')).toEqual(V1.progress[0]);
  expect(answerTo('course/predict-round-robin#posts')).toEqual(V1.answers[0]);
});

test('a file saved again on Windows reads the same', async () => {
  expect(await read(`\uFEFF${V1_TEXT.replaceAll('\n', '\r\n')}\r\n`)).toEqual(V1);
});

test.each(['latin1', 'utf16le'])('a file saved again in %s is refused, with the cause', async (encoding) => {
  const file = new Blob([Buffer.from(V1_TEXT.replace('✓', '?'), encoding)]);
  await expect(readBackup(file)).rejects.toThrow('ANSI or UTF-16');
});

test('a new export survives being saved again as ANSI', async () => {
  const backup = { ...V1, name: 'Zoë 李 🙂' };
  expect(await readBackup(new Blob([Buffer.from(backupText(backup), 'latin1')]))).toEqual(backup);
});

test('the name is exported, and an import never replaces it', () => {
  importBackup({ ...V1, name: 'From the file' }, 'mine');
  expect(currentBackup().name).toBe('From the file');
  saveName('Mine');
  importBackup({ ...V1, name: 'From the file' }, 'theirs');
  expect(learnerName()).toBe('Mine');
});

test('an exercise that is only marked read is not finished, and gives way to a pass', () => {
  importBackup({ ...V1, progress: [{ ...V1.progress[0], outcome: 'read' }] }, 'mine');
  expect(progressOf('course/exercise-get')).toBeUndefined();
  expect(currentBackup().progress).toHaveLength(1);
  importBackup(V1, 'mine');
  expect(progressOf('course/exercise-get')).toEqual(V1.progress[0]);
});

test.each([
  ['is empty', '', 'not complete JSON'],
  ['is cut short', V1_TEXT.slice(0, -20), 'not complete JSON'],
  ['is other JSON', { name: 'a-package' }, 'not an export'],
  ['is null', 'null', 'not an export'],
  ['is from a later release', { ...V1, version: 2 }, 'version 2 of the format'],
  ['has a name that is no text', { ...V1, name: 7 }, 'The name in the file'],
  ['lacks a list', { ...V1, answers: undefined }, 'no list of answers'],
  ['has a bad date', { ...V1, progress: [V1.progress[0], { ...V1.progress[1], at: 'soon' }] }, 'Entry 2'],
  ['leaves the project', { ...V1, drafts: [{ ...V1.drafts[0], path: '../x.ts' }] }, 'drafts list is damaged'],
  ['has too many records', { ...V1, answers: Array(MAX_RECORDS + 1).fill(V1.answers[0]) }, 'over 5000'],
  ['is too large', ' '.repeat(MAX_BYTES + 1), 'over 20 MB'],
])('a file that %s is refused', async (_name, file, cause) => {
  await expect(read(file)).rejects.toThrow(cause);
});

test('whatever a field holds, the file is refused in words or can be imported', async () => {
  const places = ['progress', 'answers', 'drafts'].flatMap((list) =>
    Object.keys(V1[list][0]).map((field) => [list, field]),
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...places),
    fc.jsonValue(),
    async ([list, field], value) => {
      const backup = await read({ ...V1, [list]: [{ ...V1[list][0], [field]: value }] }).catch(
        ({ message }) => {
          expect(message).toContain(`Entry 1 of the file's ${list} list`);
        },
      );
      if (backup) importBackup(backup, 'theirs');
      expect(countLeftOut(currentBackup())).toBe(0);
    },
  );
  await fc.assert(property, { seed: 7 });
});

test('an import adds to what is here, and replaces a draft only when told to', () => {
  saveProgress({ step: 'transports/stdio', outcome: 'read', held: [] });
  const mine = { ...V1.drafts[0], source: '// Newer work' };
  importBackup({ ...V1, drafts: [mine] }, 'mine');
  expect(clashingDrafts(V1)).toEqual([V1.drafts[0]]);

  importBackup(V1, 'mine');
  expect(currentBackup().drafts).toEqual([mine, V1.drafts[1]]);
  importBackup(V1, 'theirs');
  expect(currentBackup().drafts).toEqual(V1.drafts);
  expect(currentBackup().progress).toHaveLength(3);
});

test('wherever storage fills up, the import changes nothing', () => {
  importBackup(
    { ...V1, progress: [], answers: [], drafts: [{ ...V1.drafts[0], source: '// Mine' }] },
    'mine',
  );
  const before = { ...stored };
  for (const spare of [0, 300, 450, 700]) {
    room = JSON.stringify(before).length + spare;
    expect(() => importBackup(V1, 'theirs')).toThrow('storage is full');
    expect({ ...stored }).toEqual(before);
  }
});

test('a record of an unknown version is never replaced, and an export owns up to leaving it out', () => {
  const later = { 'mcp-lab:progress:start/terminology': '{"version":2}' };
  Object.assign(stored, later);
  expect(saveProgress({ step: 'start/terminology', outcome: 'read', held: [] })).toBe('unknown-version');
  expect(() => importBackup(V1, 'theirs')).toThrow('another version');
  expect({ ...stored }).toEqual(later);
  expect(countLeftOut(currentBackup())).toBe(1);
});

test('the first answer to a question stands', () => {
  saveAnswer({ question: 'page#q', predicted: 0, observed: 4 });
  saveAnswer({ question: 'page#q', predicted: 4, observed: 4 });
  expect(answerTo('page#q').predicted).toBe(0);
});

test('the playground’s servers are exported without secrets, and an import replaces none', async () => {
  const files = { 'a.js': 'first', '.env': 'SECRET' };
  const { saved } = saveProject({ ...newProject('mine', files), env: 'KEY=SECRET', headers: 'A: SECRET' });
  const exported = backupText(currentBackup());
  expect(exported).not.toContain('SECRET');
  expect(countLeftOut(currentBackup())).toBe(0);

  importBackup(await read(exported), 'theirs');
  expect(allProjects()).toEqual([saved]);
  saveProject({ ...saved, files: { 'a.js': 'second' } });
  importBackup(await read(exported), 'theirs');
  expect(Object.fromEntries(allProjects().map(({ name, files }) => [name, files['a.js']]))).toEqual({
    mine: 'second',
    'mine (imported)': 'first',
  });
  await expect(read(exported.replace('"a.js": ', '"../a.js": '))).rejects.toThrow(/projects list is damaged/);
});
