import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect } from 'vitest';
import { migrate } from '../../src/migrate/migrate.ts';
import { spawnServer } from '../support/spawn-server.ts';
import { folderOf } from './folder.ts';
import { REWRITTEN } from './rewritten.ts';

/** Rewrites a server of rewritten.ts, and has two old and two new clients in its tool at once. */
export async function proveRewrite({ files, guarded, stream = '/sse' }, express = 'express') {
  const [entry] = Object.keys(files);
  const { changed, endpoint } = migrate(files, entry);
  const texts = Object.entries({ ...files, ...changed }).map(([path, text]) => [
    path,
    text.replaceAll("'express'", `'${express}'`),
  ]);
  await using folder = await folderOf(Object.fromEntries(texts));
  await using server = await spawnServer([`${folder.path}/${entry}`]);
  await using open = new AsyncDisposableStack();

  const requestInit = { headers: { 'x-key': 'secret' } };
  const clients = [];
  for (const path of [stream, endpoint, stream, endpoint]) {
    const Transport = path === stream ? SSEClientTransport : StreamableHTTPClientTransport;
    const client = open.adopt(new Client({ name: 'test', version: '1' }), (each) => each.close());
    await client.connect(new Transport(new URL(`${path}?key=secret`, server.url), { requestInit }), {
      timeout: 20_000,
    });
    clients.push(client);
  }
  const call = async (client, text, together) =>
    (
      await client.callTool({ name: 'echo', arguments: { text, together } }, undefined, { timeout: 20_000 })
    ).content[0].text.split(' ');
  const answers = await Promise.all(clients.map((client, index) => call(client, `client${index}`, 4)));
  expect(answers.map(([text]) => text)).toEqual(['client0', 'client1', 'client2', 'client3']);
  // The counter is still one for all clients.
  expect(answers.map(([, number]) => number).sort()).toEqual(['1', '2', '3', '4']);
  await clients[0].close();
  expect(await call(clients[2], 'still', 1)).toEqual(['still', '5']);

  const stranger = await fetch(new URL(endpoint, server.url), {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }),
  });
  expect([stranger.ok, (await stranger.text()).includes('"echo"')]).toEqual([!guarded, !guarded]);
  expect((await fetch(new URL(endpoint, server.url), requestInit)).status).toBe(405);
}

/** Each server as [name, server, the package that stands for Express], and on both versions if it uses Express. */
export const RUNS = Object.entries(REWRITTEN).flatMap(([name, server]) =>
  Object.values(server.files).some((text) => text.includes("'express'"))
    ? [
        [`${name}, on Express 5`, { ...server, quick: server.quick === true }, 'express'],
        [`${name}, on Express 4`, { ...server, quick: server.quick === 'express-4' }, 'express-4'],
      ]
    : [[name, server]],
);
