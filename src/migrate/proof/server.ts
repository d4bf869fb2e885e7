// Finds the McpServer or Server behind the old route, and shows that nothing relies on there being only one.
import { GUIDE } from '../result.ts';
import type { Connection } from '../routes/connection.ts';
import type { Routes } from '../routes/routes.ts';
import { calleesOf, flowOf, occasionsOf, usesOf, type Flow } from '../source/flow.ts';
import { fileOf, sourceOf } from '../source/project.ts';
import {
  argumentsOf,
  callOn,
  chainOf,
  child,
  children,
  functionAround,
  is,
  isCall,
  isFunction,
  isInside,
  memberOn,
  methodOf,
  nameOf,
  operatorOf,
  outer,
  parentOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { functionOf, packageNameOf, sdkNameOf } from '../source/values.ts';
import { isInLog, isLog, isWrite, onlyReads } from './effects.ts';
import { quoted, Unproven } from './unproven.ts';

export const REGISTERS =
  /^(?:tool|prompt|resource|register(?:Tool|Prompt|Resource|Capabilities)|set(?:Request|Notification)Handler)$/;
const STATELESS_REQUESTS =
  /#(?:ListTools|CallTool|ListPrompts|GetPrompt|ListResources|ListResourceTemplates|ReadResource|Complete|Ping)RequestSchema$/;
const NEEDS_CLIENT =
  /^(?:send\w+|notification|request|createMessage|elicitInput|listRoots|ping|getClient\w+|oninitialized)$/;

export interface TracedServer extends Flow {
  /** `new McpServer(…)` or `new Server(…)`. */
  made: Path;
  /** The calls and assignments that register a tool, a prompt, a resource or a handler. */
  registrations: Set<Path>;
}

/** The member that is used on the server, or on the low-level server within it. */
export function memberUsed(use: Path): Path | undefined {
  const member = memberOn(use);
  return member && nameOf(member) === 'server' ? memberOn(member) : member;
}

export const nameUsed = (use: Path): string => nameOf(memberUsed(use) ?? use.scope.path);

function isIdle(handler: Path | undefined): boolean {
  const fn = handler && functionOf(handler);
  return Boolean(fn && onlyReads(fn));
}

function registrationAt(use: Path): Path | undefined {
  const member = memberUsed(use);
  if (!member) return undefined;
  const name = nameOf(member);
  if (outer(member).key === 'left') {
    const assignment = parentOf(outer(member));
    return name === 'onerror' ||
      (/^on(?:initialized|close)$/.test(name) && isIdle(child(assignment, 'right')))
      ? assignment
      : undefined;
  }
  const call = callOn(member);
  if (!call || !REGISTERS.test(name)) return undefined;
  const [schema, handler] = argumentsOf(call);
  const kind = schema ? packageNameOf(schema) : '';
  if (
    name.startsWith('set') &&
    !STATELESS_REQUESTS.test(kind) &&
    (/subscribe/i.test(kind) || !isIdle(handler))
  )
    throw new Unproven(
      call,
      `This handler for ${quoted(schema ?? call)} may remember something about one client, which a stateless endpoint cannot. Use sessions.`,
      GUIDE.sessions,
    );
  const isDropped = (result: Path): boolean =>
    is(result.parentPath, 'ExpressionStatement') ||
    (result.key === 'body' && methodOf(parentOf(parentOf(result))) === 'forEach');
  if (!usesOf(call).every(isDropped))
    throw new Unproven(
      call,
      'The result of this registration is kept, so the list may change while a client is connected. Use sessions, or register a fixed list.',
      GUIDE.sessions,
    );
  return call;
}

export function refuseUse(use: Path): never {
  const member = memberUsed(use);
  if (member && NEEDS_CLIENT.test(nameOf(member)))
    throw new Unproven(
      use,
      `${quoted(member)} needs a lasting connection to one client, which a stateless endpoint lacks. Use sessions. For logs and progress, a tool can call \`extra.sendNotification()\` instead.`,
      GUIDE.sessions,
    );
  throw new Unproven(
    use,
    `${quoted(member ?? parentOf(use))} relies on there being one server object. Make the server in a function, and decide which client's server this line means.`,
    GUIDE.factory,
  );
}

/** Whether this code runs only as the process ends, or never. */
function endsProcess(code: Path): boolean {
  const exits = (fn: Path | undefined): boolean =>
    Boolean(fn && within(child(fn, 'body'), isFunction).some((each) => chainOf(each) === 'process.exit()'));
  return exits(functionAround(code)) || occasionsOf(code).every((occasion) => exits(functionOf(occasion)));
}

/** The SDK's `connect`: this call, or the one in a method of the project's own that does nothing else. */
function sdkConnectOf(connect: Path): Path[] {
  const wrapped = calleesOf(connect).flatMap((fn) => {
    const code = within(child(fn, 'body'), isLog).filter((each) => !isLog(each));
    const [call, ...more] = code.filter(
      (each) => is(each, 'CallExpression', 'NewExpression') || isWrite(each),
    );
    const [parameter] = children(fn, 'params');
    const isThin =
      call && methodOf(call) === 'connect' && more.length === 0 && !code.some((each) => each.isConditional());
    return isThin && parameter && !/SSE/.test(sourceOf(parameter)) ? call : [];
  });
  return methodOf(connect) === 'connect' ? [connect, ...wrapped] : wrapped;
}

/** Throws unless every use of the server holds for a server that is made anew for each client. */
export function traceServer(
  { stream, messages }: Routes,
  { connect, server, stores }: Connection,
): TracedServer {
  const connects = sdkConnectOf(connect);
  const [found, other] = fileOf(connect)
    .project.expressions.filter(
      (each) => is(each, 'NewExpression') && /^(?:Mcp)?Server$/.test(sdkNameOf(each)),
    )
    .map((made) => ({ made, ...flowOf(made) }))
    .filter(({ uses }) => uses.some((use) => connects.includes(callOn(memberUsed(use))!)));
  if (!found || other)
    throw new Unproven(
      server,
      `${quoted(server)} cannot be traced to one \`new McpServer()\` in your code. Write a function that makes the server, registers the tools and returns the server, and call it for each client.`,
      GUIDE.factory,
    );

  const registrations = new Set<Path>();
  const making = occasionsOf(found.made);
  for (const use of found.uses) {
    const registration = registrationAt(use);
    if (registration && occasionsOf(registration).some((occasion) => !making.includes(occasion))) {
      // The old route may set a handler for its own connection.
      if (!isCall(registration) && isInside(use, stream.body)) continue;
      throw new Unproven(
        use,
        'This line may change the server after start-up. Register everything in one function that makes the server, or use sessions if the list has to change.',
        GUIDE.factory,
      );
    }
    const isInRoute = [stream, messages].some((route) => route && isInside(use, route.body));
    const isHarmless = memberOn(use)
      ? nameUsed(use) === 'connect' ||
        (isInRoute && /^(?:on)?close$/.test(nameUsed(use))) ||
        (nameUsed(use) === 'close' && (making.length > 0 || endsProcess(use)))
      : use.key === 'test' ||
        /^(?:!|[!=]==?)$/.test(operatorOf(parentOf(use))) ||
        is(use.parentPath, 'ExpressionStatement') ||
        isInLog(use);
    if (registration) registrations.add(registration);
    else if (!isHarmless && !use.findParent((each) => stores.has(each))) refuseUse(use);
  }
  return { ...found, registrations };
}
