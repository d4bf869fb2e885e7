// Publishes each example as text at /source/<path>.txt, for the editor to fetch when it is wanted.
import { globSync } from 'node:fs';
import type { APIRoute, GetStaticPaths } from 'astro';
import { publishedSource } from './source.ts';

export const getStaticPaths: GetStaticPaths = () =>
  globSync('examples/**/*.{ts,cjs,py,go}')
    .filter((path) => !path.endsWith('.test.ts'))
    .map((path) => ({ params: { path: path.replaceAll('\\', '/') } }));

export const GET: APIRoute = ({ params }) => new Response(publishedSource(params.path!));
