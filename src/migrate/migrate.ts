// Adds a stateless Streamable HTTP endpoint to an HTTP+SSE server, or says how to. It runs none of the server's code.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { needsOfTools, notesOnTools, upgradeBlockers } from './proof/tools.ts';
import { stepAt, Unproven } from './proof/unproven.ts';
import { GUIDE, InputError, type Migration, type Step } from './result.ts';
import { allowVersionHeader } from './rewrite/cors.ts';
import { Editor } from './rewrite/editor.ts';
import { addEndpoint } from './rewrite/endpoint.ts';
import { makeFactory, setupIn } from './rewrite/factory.ts';
import { planUpgrade } from './rewrite/manifest.ts';
import { mendOldRoutes } from './rewrite/old-routes.ts';
import { findConnection } from './routes/connection.ts';
import { checksIn } from './routes/handlers.ts';
import { findHttpRoutes } from './routes/node-http.ts';
import { findRouterRoutes } from './routes/router.ts';
import type { Routes } from './routes/routes.ts';
import { withoutOldRoutes } from './routes/without-old-routes.ts';
import { calleesOf } from './source/flow.ts';
import { parseFile, readProject, type Project } from './source/project.ts';
import { joinPath, SCRIPT, type ReadFile } from './source/resolve.ts';
import { argumentsOf, calleeOf, isCall, methodOf, within, type Path } from './source/syntax.ts';
import { definitionOf, packageNameOf, sdkNameOf, textOf } from './source/values.ts';

/** Migrates a project that is in memory: text by path, with forward slashes. Throws an `InputError` on what it cannot read. */
export function migrate(files: Readonly<Record<string, string>>, entry: string): Migration {
  const byPath = new Map(Object.entries(files).map(([path, text]) => [joinPath(path), text]));
  return migrateFrom((path) => byPath.get(path), joinPath(entry));
}

/** The same, for files that are read only as they are imported. */
export function migrateFrom(read: ReadFile, entry: string): Migration {
  if (/\.(?:py|go)$/i.test(entry))
    throw new InputError(
      `${entry} is ${/py$/i.test(entry) ? 'Python' : 'Go'}, and only TypeScript and JavaScript can be rewritten. The guide has the steps for that language.`,
      /py$/i.test(entry) ? GUIDE.python : GUIDE.go,
    );
  if (!SCRIPT.test(entry))
    throw new InputError(
      `${entry} is not a TypeScript or JavaScript file. Name the file that starts the server.`,
    );
  const project = readProject(read, entry);
  const creations = project.expressions.filter((each) => sdkNameOf(each) === 'SSEServerTransport');
  const settled = withoutOldRoutes(project, creations.length > 0);
  if (settled) return settled;

  const [creation] = creations as [Path];
  const upgrade = planUpgrade(
    read,
    entry,
    project.files.some(({ loads }) => [...loads.values()].includes('zod')),
  );
  const { blockers, notes = [], routes, editor } = rewrite(project, creations);
  blockers.push(
    ...unreadSteps(project),
    ...needsOfTools(project, routes),
    ...(upgrade.mayBeOld ? upgradeBlockers(project) : []),
  );
  if (!routes || !editor || blockers.length > 0) {
    const plan = stepAt(
      creation,
      'Beside this route, add `POST /mcp`, with a new server and a new StreamableHTTPServerTransport for each request. Put it behind every check that guards the old routes.',
      routes?.framework === 'express' ? GUIDE.stateless : GUIDE.frameworks,
    );
    const distinct = [...new Map(blockers.map((step) => [`${step.file}:${step.line}`, step])).values()];
    return {
      outcome: 'manual',
      endpoint: null,
      diff: '',
      steps: [...upgrade.manual, ...distinct, plan],
      changed: {},
    };
  }

  const sources = editor.changed();
  for (const [path, text] of Object.entries(sources)) parseFile(path, text);
  const changed = { ...sources, ...upgrade.changed };
  const diffs = Object.entries(changed).map(([path, text]) =>
    createTwoFilesPatch(`a/${path}`, `b/${path}`, read(path)!, text, undefined, undefined, {
      context: 3,
      headerOptions: FILE_HEADERS_ONLY,
    }),
  );
  const proxy = stepAt(
    routes.last,
    `If a proxy or a gateway guards the old paths, give ${routes.endpoint} the same rule before you deploy.`,
    GUIDE.keys,
  );
  const steps = [...upgrade.notes, ...notes, ...notesOnTools(project, upgrade.mayBeOld), proxy];
  return { outcome: 'rewritten', endpoint: routes.endpoint, diff: diffs.join(''), steps, changed };
}

function unreadSteps({ unread }: Project): Step[] {
  const loadsData = (loader: Path): boolean =>
    isCall(loader) &&
    within(definitionOf(argumentsOf(loader)[0]!)).some((each) => textOf(each)?.endsWith('.json'));
  return unread
    .filter((loader) => !loadsData(loader))
    .map((loader) =>
      stepAt(
        loader,
        'The code that this line loads could not be found, and it may use the server or guard its routes. Import it by a relative path, or check it yourself.',
        GUIDE.factory,
      ),
    );
}

function findRoutes([creation, extra]: Path[], project: Project): Routes {
  if (extra)
    throw new Unproven(
      extra,
      'There is more than one HTTP+SSE route here. Decide which of them the new endpoint stands for.',
      GUIDE.stateless,
    );
  if (!packageNameOf(calleeOf(creation!)).startsWith('@modelcontextprotocol/sdk/'))
    throw new Unproven(
      creation!,
      'This server is on SDK 2. Serve Streamable HTTP with `createMcpHandler`.',
      GUIDE.sdk2,
    );
  const posts = project.expressions.filter(
    (each) =>
      methodOf(each) === 'handlePostMessage' ||
      (methodOf(each) === 'handleMessage' && calleesOf(each).length === 0),
  );
  const routes = findRouterRoutes(creation!, posts) ?? findHttpRoutes(creation!, posts);
  if (routes) return routes;
  throw new Unproven(
    creation!,
    'This is not directly inside a GET route of Express, Fastify or node:http, so the checks before it cannot be read. Find what guards these routes.',
    GUIDE.frameworks,
  );
}

/** Edits as far as it can, and gathers each reason to throw the edits away. */
function rewrite(
  project: Project,
  creations: Path[],
): { blockers: Step[]; notes?: Step[]; routes?: Routes; editor?: Editor } {
  const blockers: Step[] = [];
  function attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Unproven)) throw error;
      blockers.push(error.step);
      return undefined;
    }
  }

  const routes = attempt(() => findRoutes(creations, project));
  const connection = routes && attempt(() => findConnection(routes, creations[0]!));
  if (!routes || !connection) return { blockers, routes };

  const setup = setupIn(routes.stream, connection);
  const [factory, editor] = attempt(() => makeFactory(routes, connection, setup)) ?? [];
  const [streamChecks, messageChecks] = [routes.stream, routes.messages].map(
    (route) => route && attempt(() => checksIn(route, connection, [...setup, ...connection.doubleStarts])),
  );
  if (!factory || !editor || blockers.length > 0) return { blockers, routes };
  const notes = attempt(() => {
    const mended = mendOldRoutes(routes, connection, messageChecks, editor);
    const checks = [streamChecks, messageChecks].flatMap((each) => (each?.statements.length ? each : []));
    addEndpoint(routes, connection, factory, checks, mended.newPostRoute, editor);
    allowVersionHeader(project.expressions, editor);
    return [...mended.notes, ...factory.notes];
  });
  return { blockers, notes, routes, editor };
}
