// The gateway's side of one process.
import type { Connection, Fetch } from '../../../engine/connection.ts';
import { startChild } from '../../node/start-child.ts';
import type { Failure, Process } from '../../../engine/runtime.ts';
import { messageOf } from '../../../engine/wait.ts';
import { portRequest, relay } from '../../exchange-fetch.ts';
import { Exchanges, type PortRequest, type Reply } from '../../exchanges.ts';
import { PREBUILT, type FromProcess, type Start, type ToProcess } from '../gateway/protocol.ts';
import { spawnWithMailbox } from './mailbox.ts';
import { OutputBatch, OUTPUT_FLOOD } from './output.ts';

/** Starts the process. Returns the function that takes the page's messages for it. */
export function host(
  { launch, env, services }: Start,
  post: (message: FromProcess) => void,
): (message: ToProcess) => void {
  const connections = new Map<number, Connection>();
  const output = new OutputBatch((stream, text) => post({ type: 'output', stream, text }));
  const flooded = new AbortController();
  let running: Process;
  const exchanges = new Exchanges({ post, onRequest, brokenError: () => new Error('The service hung up.') });

  function onRequest(request: PortRequest, reply: Reply): void {
    const connection = connections.get(request.connection) ?? running.connect();
    connections.set(request.connection, connection);
    // The connection leads to the process whatever the host, and the body goes on as bytes.
    const body = request.body?.length ? request.body : undefined;
    const fetch: Fetch = (path, init) =>
      connection.fetch(`http://localhost${String(path)}`, { ...init, body });
    relay(fetch, request, reply).catch((error: unknown) => reply.reset(messageOf(error)));
  }

  function service(index: number): Fetch {
    return async (url, init) =>
      exchanges.call({ ...(await portRequest(index, url, init)), url: String(url) }, init?.signal);
  }

  function receive(message: ToProcess): void {
    switch (message.type) {
      case 'stdin':
        return message.text === null ? running.endInput() : running.writeInput(message.text);
      case 'kill':
        return void running.kill(message.signal);
      case 'disconnect':
        connections.get(message.connection)?.close();
        return void connections.delete(message.connection);
      default:
        exchanges.receive(message);
    }
  }

  function end(code: number | null, failure?: Failure): void {
    output.flush();
    post({ type: 'exit', exit: { code, failure } });
    connections.forEach((connection) => connection.close());
  }

  const started = startChild(
    {
      script: PREBUILT.child,
      cwd: process.cwd(),
      launch,
      env,
      services: Object.fromEntries(services.map((name, index) => [name, service(index)])),
    },
    { signal: flooded.signal, onOutput: (stream, text) => output.write(stream, text) || flooded.abort() },
    spawnWithMailbox,
  ).then((child) => {
    running = child;
    child.listening.then(
      () => post({ type: 'listening' }),
      () => {},
    );
    void child.exited.then(({ code, failure }) =>
      end(code, flooded.signal.aborted ? { message: OUTPUT_FLOOD } : failure),
    );
  });
  started.catch((error: unknown) => end(null, { message: messageOf(error) }));

  return (message) =>
    void started.then(
      () => receive(message),
      () => {},
    );
}
