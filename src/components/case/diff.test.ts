import { globSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sourceLines } from '../../build/snippets/source.ts';
import { diffOf } from './diff.ts';

const textOf = ({ tokens }) => tokens.map(({ text }) => text).join('');

test('each case’s diff shows true lines of its two files, and accounts for the rest', () => {
  for (const before of globSync('examples/cases/*/before.{ts,cjs,py,go}')) {
    const after = before.replace('before', 'after');
    const diff = diffOf(before, after);
    for (const [file, other] of [
      [before, 'added'],
      [after, 'removed'],
    ]) {
      const expected = sourceLines(file).map(({ text }) => text);
      let index = 0;
      for (const text of diff.filter(({ change }) => change !== other).map(textOf)) {
        const skipped = /^⋯ (\d+) unchanged/.exec(text);
        if (skipped) index += Number(skipped[1]);
        else expect(text, file).toBe(expected[index++]);
      }
      expect(index, file).toBe(expected.length);
    }
  }
});
