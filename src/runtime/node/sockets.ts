import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo, LookupFunction, Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createConnection, rawResponse, type Connection, type Endpoint } from '../../engine/connection.ts';
import { messageOf } from '../../engine/wait.ts';

function headersOf(message: http.IncomingMessage): Headers {
  const headers = new Headers();
  for (const [name, values] of Object.entries(message.headersDistinct)) {
    for (const value of values ?? []) headers.append(name, value);
  }
  return headers;
}

// Not `Readable.toWeb`, which throws where nothing can catch it if cancelled while data is buffered.
function bodyOf(message: http.IncomingMessage): ReadableStream<Uint8Array> {
  const chunks = message[Symbol.asyncIterator]() as AsyncIterator<Uint8Array, undefined>;
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void message.destroy(),
  });
}

export interface SocketOptions {
  /** Connects to this loopback port, whatever host a request's URL names. */
  port?: number;
  lookup?: LookupFunction;
  /** An agent for one connection's requests to this URL's origin, if they are not to go directly. */
  agentFor?(url: URL): http.Agent | undefined;
}

/** Connections over real sockets. */
export function socketEndpoint({ port, lookup, agentFor }: SocketOptions = {}): Endpoint {
  return {
    connect(options) {
      const agentOptions = { keepAlive: true, localAddress: options?.clientAddress };
      const agents = new Map<unknown, http.Agent>();
      return createConnection(
        async (input, init = {}) => {
          const url = new URL(input);
          const protocol = url.protocol === 'https:' && port === undefined ? https : http;
          const key = agentFor ? url.origin : protocol;
          const agent = agents.get(key) ?? agentFor?.(url) ?? new protocol.Agent(agentOptions);
          agents.set(key, agent);
          const body =
            typeof init.body === 'string' || !init.body
              ? init.body
              : Buffer.from(await new Response(init.body).arrayBuffer());
          init.signal?.throwIfAborted();
          const request = protocol.request(
            port === undefined ? url : `http://127.0.0.1:${port}${url.pathname}${url.search}`,
            {
              agent,
              lookup,
              method: init.method,
              headers: { host: url.host, ...Object.fromEntries(new Headers(init.headers)) },
            },
          );
          let inFlight: { destroy(error: Error): void } = request;
          const abort = (): void => inFlight.destroy(init.signal?.reason as Error);
          init.signal?.addEventListener('abort', abort);
          request.once('close', () => init.signal?.removeEventListener('abort', abort));
          // An error after the headers reaches the caller through the body.
          request.on('error', () => {});
          request.end(body ?? undefined);
          const [message] = (await once(request, 'response')) as [http.IncomingMessage];
          inFlight = message;
          return rawResponse(bodyOf(message), {
            status: message.statusCode ?? 0,
            statusText: message.statusMessage,
            headers: headersOf(message),
          });
        },
        options,
        () => agents.forEach((agent) => agent.destroy()),
      );
    },
  };
}

export interface Listener {
  readonly port: number;
  /** The base URL, with no trailing slash. */
  readonly url: string;
  close(): Promise<void>;
}

const HOP_BY_HOP_HEADERS = ['connection', 'keep-alive', 'transfer-encoding'];

async function relay(
  connection: Connection,
  request: http.IncomingMessage,
  response: http.ServerResponse,
): Promise<void> {
  const left = new AbortController();
  response.once('close', () => response.writableFinished || left.abort());
  const headers = headersOf(request);
  for (const name of HOP_BY_HOP_HEADERS) headers.delete(name);
  const body = await buffer(request);
  const answer = await connection.fetch(`http://${request.headers.host}${request.url}`, {
    method: request.method,
    headers,
    body: body.length > 0 ? body.toString() : undefined,
    signal: left.signal,
  });
  response.writeHead(
    answer.status,
    [...answer.headers].filter(([name]) => !HOP_BY_HOP_HEADERS.includes(name)).flat(),
  );
  response.flushHeaders();
  // Not `Readable.fromWeb`, which WebContainer may lack.
  const reader = answer.body?.getReader();
  const cancel = (): void => void reader?.cancel().catch(() => {});
  if (left.signal.aborted) cancel();
  left.signal.addEventListener('abort', cancel);
  await pipeline(async function* () {
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) yield next.value;
  }, response);
}

/** Serves an endpoint on loopback. Each accepted socket becomes one of its connections. */
export async function listenOnLoopback(endpoint: Endpoint, port = 0): Promise<Listener> {
  const connections = new WeakMap<Socket, Connection>();
  const server = http.createServer((request, response) => {
    relay(connections.get(request.socket)!, request, response).catch((error: unknown) =>
      response.destroy(new Error(messageOf(error))),
    );
  });
  server.on('connection', (socket) => {
    const connection = endpoint.connect({ clientAddress: socket.remoteAddress });
    connections.set(socket, connection);
    socket.once('close', () => connection.close());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = server.address() as AddressInfo;
  return {
    port: address.port,
    url: `http://127.0.0.1:${address.port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
