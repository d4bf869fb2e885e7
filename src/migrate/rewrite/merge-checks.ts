import { Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import type { Checks } from '../routes/handlers.ts';
import { checkCanMove, parameterNames, requestNames, type Routes } from '../routes/routes.ts';
import { children, declaredBy, nameOf, variablesIn, type Path } from '../source/syntax.ts';
import { FileEditor } from './editor.ts';

function refuseChecks(at: Path): never {
  throw new Unproven(
    at,
    'The two old routes check the caller in different ways. Move the checks into one function, and run it on the new endpoint too.',
    GUIDE.keys,
  );
}

/** The checks of both routes as one list, and the names that they have for the request and the response. */
export function mergeChecks(
  routes: Routes,
  all: Checks[],
  file: FileEditor,
): { statements: Path[]; names: [string, string] } {
  const isHttp = routes.framework === 'http';
  const [first, second] = all;
  const names = first && !isHttp ? parameterNames(first.route) : requestNames(routes);
  for (const { route, statements } of all) {
    routes.guards.checkCode(statements, route.handler);
    checkCanMove(statements, routes.last, children(route.handler, 'params').slice(0, 2));
  }
  const textsOf = (checks?: Checks): string[] =>
    (checks?.statements ?? []).map((statement) => file.copy(statement));
  const renamed = all.find(({ route }) => String(parameterNames(route)) !== String(names));
  if (!renamed && (!second || String(textsOf(first)) === String(textsOf(second))))
    return { statements: first?.statements ?? [], names };
  const statements = all.flatMap((checks) => checks.statements);
  if (renamed || !second) refuseChecks((renamed ?? first!).statements[0]!);
  const declared = new Set(first!.statements.flatMap(declaredBy).map(({ identifier }) => identifier.name));
  const alsoDeclared = new Set(
    second.statements.flatMap(declaredBy).map(({ identifier }) => identifier.name),
  );
  const uses = (checks: Checks, taken: Set<string>): boolean =>
    checks.statements.flatMap((each) => variablesIn(each)).some((each) => taken.has(nameOf(each)));
  if (
    uses(second, declared) ||
    uses(first!, alsoDeclared) ||
    [...declared].some((name) => alsoDeclared.has(name))
  )
    refuseChecks(second.statements[0]!);
  return { statements, names };
}
