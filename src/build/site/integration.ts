import { glob, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { AstroIntegration } from 'astro';
import { AstroError } from 'astro/errors';
import { siteBase } from './address.ts';
import { findBrokenLinks } from './links.ts';

/**
 * Expressive Code links its styles once for Markdown and once for components. With a sheet linked twice,
 * Chromium lays the whole page out again whenever a script is preloaded, which delays each first run.
 */
async function linkEachSheetOnce(file: string): Promise<void> {
  const html = await readFile(file, 'utf8');
  const once = html.replace(/<link rel="stylesheet"[^>]+>/g, (link, at) =>
    html.indexOf(link) < at ? '' : link,
  );
  if (once !== html) await writeFile(file, once);
}

/** Finishes `dist/`: checks its links, and adds what `mcp-transport-lab` needs to serve it. */
export function site(): AstroIntegration {
  return {
    name: 'site',
    hooks: {
      async 'astro:build:done'({ dir }) {
        const folder = fileURLToPath(dir);
        const broken = await findBrokenLinks(folder, siteBase);
        if (broken.length > 0)
          throw new AstroError(
            `Broken links:\n${broken.join('\n')}`,
            'Write links from the root, with a slash at the end, as in /scaling/lab/.',
          );

        await writeFile(path.join(folder, 'site.json'), JSON.stringify({ base: siteBase }));
        const texts = await Array.fromAsync(glob('**/*.{html,css,js,json}', { cwd: folder }), (file) =>
          path.join(folder, file),
        );
        await Promise.all(texts.filter((file) => file.endsWith('.html')).map(linkEachSheetOnce));
        await Promise.all(
          texts.map(async (file) =>
            writeFile(`${file}.gz`, await promisify(gzip)(await readFile(file), { level: 9 })),
          ),
        );
      },
    },
  };
}
