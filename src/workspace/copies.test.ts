import { expect, test } from 'vitest';
import { PROGRAMS, published } from '../../tests/support/examples.ts';
import { copyOf, pastedInto } from './copies.ts';
import { withImportedFiles } from './imports.ts';

test('a copy that is pasted back into the editor is the program again', async () => {
  for (const program of PROGRAMS) {
    const files = await withImportedFiles([program], published);
    expect(pastedInto(program, copyOf(files[program]), Object.keys(files))).toBe(files[program]);
  }
});
