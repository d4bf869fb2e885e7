// The SDK 1 client: `initialize`, then calls.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import type { Fetch } from '../connection.ts';
import type { Instance } from '../scenario.ts';
import { processTransport } from './process-transport.ts';
import { CLIENT_INFO, repoClient, type ConnectOptions, type RepoClient } from './repo-client.ts';

let ajv: AjvJsonSchemaValidator | undefined;

/** The SDK compiles a schema only when it lists tools, so a page need not download Ajv until then. */
class ClientWithLateAjv extends Client {
  constructor() {
    super(CLIENT_INFO, { jsonSchemaValidator: { getValidator: (schema) => ajv!.getValidator(schema) } });
  }

  override async listTools(...args: Parameters<Client['listTools']>): ReturnType<Client['listTools']> {
    ajv ??= new (await import('@modelcontextprotocol/sdk/validation/ajv')).AjvJsonSchemaValidator();
    return super.listTools(...args);
  }
}

export function connectOver(transport: Transport, options?: ConnectOptions): Promise<RepoClient<Client>> {
  const sdk: Client = new ClientWithLateAjv();
  return repoClient(
    sdk,
    {
      connect: (requestOptions) => sdk.connect(transport, requestOptions),
      callTool: (params, requestOptions) => sdk.callTool(params, undefined, requestOptions),
      // Not `instanceof`: in a built page, a check's own transport is of another copy of the class.
      endSession: async () => (transport as Partial<StreamableHTTPClientTransport>).terminateSession?.(),
    },
    options,
  );
}

export function connectProcess(instance: Instance, options?: ConnectOptions): Promise<RepoClient<Client>> {
  return connectOver(processTransport(instance), options);
}

export function connectHttpSse(
  url: string,
  fetch: Fetch,
  options?: ConnectOptions,
): Promise<RepoClient<Client>> {
  return connectOver(new SSEClientTransport(new URL(url), { fetch }), options);
}

export function connectStreamable(
  url: string,
  fetch: Fetch,
  options?: ConnectOptions,
): Promise<RepoClient<Client>> {
  return connectOver(new StreamableHTTPClientTransport(new URL(url), { fetch }), options);
}
