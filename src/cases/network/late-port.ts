// A program whose port refuses connections until OPEN_URL answers, and then leads to SERVER_URL.
import { once } from 'node:events';
import net from 'node:net';
import { pipeline } from 'node:stream';

const target = { host: '127.0.0.1', port: Number(new URL(process.env.SERVER_URL!).port) };

// An outgoing connection keeps a port from other processes without listening on it.
const holder = net.connect({ ...target, localAddress: '127.0.0.1' });
await once(holder, 'connect');
const port = holder.localPort;
console.log(`Will listen on http://127.0.0.1:${port}`);

await fetch(process.env.OPEN_URL!);
await once(holder.resetAndDestroy(), 'close');
net
  .createServer((socket) => pipeline(socket, net.connect(target), socket, () => {}))
  .listen(port, '127.0.0.1', () => console.log('Listening'));
