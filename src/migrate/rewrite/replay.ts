// For a shared server whose set-up cannot be moved or repeated: the set-up runs once, and each new server gets its registrations.
import { memberUsed, nameUsed, refuseUse, type TracedServer } from '../proof/server.ts';
import { stepAt, Unproven } from '../proof/unproven.ts';
import { GUIDE, type Step } from '../result.ts';
import { checkCanMove } from '../routes/routes.ts';
import { occasionsOf } from '../source/flow.ts';
import { sourceOf } from '../source/project.ts';
import {
  calleeOf,
  callOn,
  endOf,
  memberOn,
  outer,
  parentOf,
  topStatementAround,
  type Path,
} from '../source/syntax.ts';
import { Editor } from './editor.ts';

/** Replaces `new McpServer(…)` with a call of a function that is added to the same file. */
export function replayRegistrations({ made, uses, registrations }: TracedServer, editor: Editor): Step {
  if (occasionsOf(made).length > 0)
    throw new Unproven(
      made,
      'This server is not made at start-up, and may not be made for each client. Write a function that makes the server and registers its tools, and call it for each client.',
      GUIDE.factory,
    );
  const callers = uses.filter((use) => registrations.has(callOn(memberUsed(use))!));
  const setters = uses.filter((use) => /^on/.test(nameUsed(use)));
  const partOf = (use: Path): string => (memberUsed(use) === memberOn(use) ? '' : '.server');
  const part = callers[0] ? partOf(callers[0]) : '';
  const odd =
    callers.find((use) => partOf(use) !== part) ??
    setters.find((use) => !registrations.has(parentOf(outer(memberUsed(use)!))));
  if (odd) refuseUse(odd);

  const top = topStatementAround(made);
  checkCanMove([calleeOf(made)], top);
  const file = editor.at(made);
  const name = editor.freeName(['serverForEachClient'], made);
  const kind = sourceOf(calleeOf(made));
  const typed = (type: string): string => (file.isTyped ? type : '');
  const methods = [...new Set(callers.map(nameUsed))].map((method) => file.code`'${method}'`).join(', ');
  const handlers = [...new Set(setters.map((use) => `${partOf(use)}.${nameUsed(use)}`))]
    .map((handler) => file.code`server${handler} = shared${handler};\n`)
    .join('');
  file.replaceBefore(made, endOf(calleeOf(made)), name);
  file.addBefore(
    top,
    file.code`// One ${kind} can serve only one client. The one returned here notes what is registered on it,
// and its connect() gives each client a new ${kind} with the same registrations.
function ${name}(...settings${typed(`: ConstructorParameters<typeof ${kind}>`)}) {
  const shared = new ${kind}(...settings);
  const registrations${typed(': ((server: typeof shared) => void)[]')} = [];
  for (const method of [${methods}]${typed(' as const')}) {
    const register = shared${part}[method];
    shared${part}[method] = (...args${typed(': unknown[]')}) => {
      registrations.push((server) => Reflect.apply(register, server${part}, args));
      return Reflect.apply(register, shared${part}, args);
    };
  }
  shared.connect = (transport) => {
    const server = new ${kind}(...settings);
    ${handlers}for (const register of registrations) register(server);
    return server.connect(transport);
  };
  return shared;
}
`,
  );
  const direct = uses.find((use) => nameUsed(use) === 'connect' && partOf(use));
  if (direct || callers.length === 0) refuseUse(direct ?? made);
  return stepAt(
    made,
    `The code that sets up this server could not be moved into a factory, so it still runs once, and \`${name}()\` repeats its registrations for each client. A factory of your own would be plainer.`,
    GUIDE.factory,
  );
}
