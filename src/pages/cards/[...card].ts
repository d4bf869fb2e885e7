import { createRequire } from 'node:module';
import { OGImageRoute } from 'astro-og-canvas';
import { getCollection } from 'astro:content';
import settings from '../../../site.config.ts';
import { siteOrigin } from '../../build/site/address.ts';

const { resolve } = createRequire(`${process.cwd()}/`);
// Cards are slow to draw, and nobody can fetch one until the site has a URL. Until then all pages share one.
const entries = await getCollection('docs', ({ id }) => Boolean(siteOrigin) || id === 'index');
const pages = Object.fromEntries(entries.map(({ id, data }) => [id, data]));

export const { getStaticPaths, GET } = await OGImageRoute({
  pages,
  getSlug: (id) => `${id}.png`,
  getImageOptions: (id, { title, description }) => ({
    title: id === 'index' ? settings.title : title,
    description: id === 'index' ? description : settings.title,
    bgGradient: [[11, 19, 27]],
    border: { color: [94, 234, 212], width: 24, side: 'inline-start' },
    padding: 80,
    font: {
      title: { size: 76, weight: 'Bold', families: ['Inter'] },
      description: { color: [94, 234, 212], families: ['Inter'] },
    },
    fonts: [400, 700].map((weight) => resolve(`@fontsource/inter/files/inter-latin-${weight}-normal.woff2`)),
    cacheDir: '.cache/cards',
  }),
});
