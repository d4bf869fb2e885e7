// What a reader does in the playground.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';

export async function openPlayground(page, address = '/playground/') {
  await page.goto(address);
  return page.getByRole('region', { name: 'Playground' });
}

export const resultOf = (widget) => widget.getByRole('group', { name: 'Result', exact: true });
export const statusOf = (widget) => widget.locator('.frame-status');
export const field = (widget, name) => widget.getByRole('combobox', { name, exact: true });

/** Writes the files into `folder`, and opens that. */
export async function openFolder(widget, folder, files = {}) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  await widget.getByLabel('Open a folder').setInputFiles(folder);
  await expect(field(widget, 'Server').locator('option:checked')).toHaveText(path.basename(folder));
}
