import { right, wrong } from '../attempt.ts';

const STATELESS = 'Stateless: true,';
const ANY_HOST = [STATELESS, `${STATELESS} DisableLocalhostProtection: true,`];
const ONE_AT_A_TIME = `turn := make(chan bool, 1)
  server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
    return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
      select { case turn <- true: default: return nil, errors.New("busy") }
      defer func() { <-turn }()
      return next(ctx, method, req)
    }
  })`;
const ABORTS_ON_DISCONNECT = `server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
    return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
      if request, ok := ctx.Value("request").(context.Context); ok { ctx = request }
      return next(ctx, method, req)
    }
  })`;
const withMiddleware = (code) => ['getServer :=', `${code}\ngetServer :=`];

export default [
  right('answers with JSON', 'after', [STATELESS, `${STATELESS} JSONResponse: true,`]),
  wrong('removes /sse', /HTTP\+SSE client/, [/mux.Handle\("\/sse".*/, '']),
  wrong('keeps sessions', /no session id/, [STATELESS, '']),
  wrong('keeps sessions, and so serves no 2026-07-28', /2026-07-28 client calls/, [STATELESS, '']),
  wrong('answers GET with 404', /GET was answered 404/, [
    'mux.Handle("/mcp"',
    'mux.Handle("/", http.NotFoundHandler()); mux.Handle("POST /mcp"',
  ]),
  wrong('does not pass on cancellation', /can cancel/, ['PropagateRequestCancellation: true,', '']),
  wrong('accepts any Host', /foreign Host was/, ANY_HOST),
  wrong('accepts any Origin', /foreign Origin was/, ['refuseWebPages(mux)', 'mux']),
  wrong(
    'serves one call at a time',
    /same time/,
    ['"cmp"', '"cmp"; "context"; "errors"'],
    withMiddleware(ONE_AT_A_TIME),
  ),
  wrong(
    'gives the tool the context of the HTTP request',
    /tool was aborted/,
    ['"cmp"', '"cmp"; "context"'],
    [
      'ServeHTTP(w, r)',
      'ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), "request", r.Context())))',
    ],
    withMiddleware(ABORTS_ON_DISCONNECT),
  ),
];
