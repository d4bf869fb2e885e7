// What every HTTP server here does before a request reaches MCP.
import cors from 'cors';
import express, { type Express, type RequestHandler } from 'express';
import { sendError } from './errors.ts';
import { refuseSetting } from './settings.ts';

const MAX_BODY_SIZE = '4mb';
const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '[::1]'];

/** `https://example.com/`, `example.com:8443` and `example.com` all name the same host. */
function addressesSetting(name: string): URL[] {
  const entries = (process.env[name] ?? '').toLowerCase().split(/[\s,]+/);
  return entries.filter(Boolean).map((entry) => {
    const url = URL.parse(entry.includes('://') ? entry : `https://${entry}`);
    if (url && entry !== 'null' && /^([\w.-]+|\[.+\])$/.test(url.hostname)) return url;
    // A wildcard would let any web page call the server, which is what these lists prevent.
    const expected = 'a list of exact addresses such as https://example.com, with no wildcard';
    return refuseSetting(name, expected, entry);
  });
}

const allowedHosts = [
  ...LOOPBACK_HOSTS,
  ...addressesSetting('ALLOWED_HOSTS').map((url) => url.hostname),
];
// Not `url.origin`, which is "null" for an extension's scheme, and any sandboxed frame can send that.
const allowedOrigins = addressesSetting('ALLOWED_ORIGINS').map(
  (url) => `${url.protocol}//${url.host}`,
);

// #region host-and-origin
// Without this, any web page that the user opens can reach the server, by DNS rebinding or directly.
const validateHostAndOrigin: RequestHandler = (req, res, next) => {
  const host = URL.parse(`http://${req.headers.host ?? ''}`)?.hostname ?? '';
  if (!allowedHosts.includes(host))
    return sendError(res, 403, `Invalid Host: ${host}. To serve it, add it to ALLOWED_HOSTS.`);

  // Clients outside a browser send no Origin.
  const { origin } = req.headers;
  if (origin === undefined || allowedOrigins.includes(origin)) return next();
  if (LOOPBACK_HOSTS.includes(host) && LOOPBACK_HOSTS.includes(URL.parse(origin)?.hostname ?? ''))
    return next();
  sendError(res, 403, `Invalid Origin: ${origin}. To serve it, add it to ALLOWED_ORIGINS.`);
};
// #endregion

export const logRequest: RequestHandler = (req, res, next) => {
  const began = performance.now();
  // The path alone: an HTTP+SSE query string holds the session id.
  const { method, path } = req;
  res.on('close', () => {
    const called = (req.body as { method?: unknown } | undefined)?.method;
    const label = typeof called === 'string' && /^[\w/.-]{1,64}$/.test(called) ? ` ${called}` : '';
    console.log(
      `${method} ${path}${label} ${res.headersSent ? res.statusCode : 'abandoned'} ${Math.round(performance.now() - began)}ms`,
    );
  });
  next();
};

/** Express with a request log, `/healthz`, `Host` and `Origin` checks, and a limit on JSON bodies. */
export function createApp(): Express {
  const app = express();
  app.disable('x-powered-by').disable('etag');
  app.use(logRequest);
  // Ahead of the Host check, because a balancer probes an instance by its address.
  app.get('/healthz', (_req, res) => void res.json({ status: 'ok' }));
  app.use(validateHostAndOrigin);
  if (allowedOrigins.length > 0)
    app.use(
      cors({ origin: allowedOrigins, exposedHeaders: ['Mcp-Session-Id', 'WWW-Authenticate'] }),
    );
  app.use(express.json({ limit: MAX_BODY_SIZE }));
  return app;
}
