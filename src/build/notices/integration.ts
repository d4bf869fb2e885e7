import { writeFile } from 'node:fs/promises';
import { findPackageJSON } from 'node:module';
import type { AstroIntegration } from 'astro';
import { buildProjectVendor } from '../vendor/project.ts';
import { buildVendor } from '../vendor/vendor.ts';
import { noticesFor } from './notices.ts';

export const SITE_NOTICES = 'third-party-notices.txt';

/** These reach the site as styles, fonts or files of their own, and not through a script's imports. */
const ALSO_SHIPPED = [
  '@astrojs/starlight',
  '@expressive-code/core',
  '@expressive-code/plugin-frames',
  '@fontsource-variable/bricolage-grotesque',
  '@fontsource-variable/inter',
  '@fontsource-variable/jetbrains-mono',
  'pagefind',
].map((name) => findPackageJSON(name, import.meta.url)!);

/** Publishes the licences of what the site's scripts and sandboxes bundle. */
export function notices(): AstroIntegration {
  const bundled = new Set(ALSO_SHIPPED);
  return {
    name: 'notices',
    hooks: {
      'astro:config:setup': ({ updateConfig }) =>
        void updateConfig({
          vite: {
            plugins: [
              {
                name: 'notices',
                applyToEnvironment: ({ name }) => name === 'client',
                renderChunk: (_code, { moduleIds }) =>
                  void moduleIds.forEach((id) => id.startsWith('\0') || bundled.add(id)),
              },
            ],
          },
        }),
      async 'astro:build:done'({ dir }) {
        const sources = [await buildVendor('/'), await buildProjectVendor()].flatMap((one) => one.sources);
        await writeFile(new URL(SITE_NOTICES, dir), noticesFor('This site', [...bundled, ...sources]));
      },
    },
  };
}
