// A pair in the compatibility matrix is recorded by the build if both are TypeScript, and is committed if not.
import { MATRIX_CLIENTS, MATRIX_SERVERS } from '../../cases/compatibility-matrix.ts';
import type { Cell, ClientName, ServerName } from '../../cases/compatibility-matrix.ts';
import { languageOf } from '../../engine/language.ts';
import type { TraceEvent } from '../../engine/trace.ts';
import { record, type Recipe } from './record.ts';
import type { SavedRecipe } from './saved/store.ts';

const CLIENTS = Object.keys(MATRIX_CLIENTS) as ClientName[];

function programsOf(server: ServerName, client: ClientName): string[] {
  const parties = [MATRIX_SERVERS[server], MATRIX_CLIENTS[client]];
  return parties.flatMap((party) => ('entry' in party && languageOf(party.entry) ? [party.entry] : []));
}

function recipesOf(server: ServerName): Recipe[] {
  const groups = Map.groupBy(CLIENTS, (client) => programsOf(server, client).length > 0);
  return [...groups].map(([isSaved, clients]) => ({
    module: 'src/cases/compatibility-matrix.ts',
    name: 'rowScenario',
    args: [server, clients],
    // Not a TypeScript server, or editing one would take Python. A fresh run in the release tests shows any drift.
    uses: [...new Set(clients.flatMap((client) => programsOf(server, client)))],
    savedAs: isSaved ? `matrix.${server}` : undefined,
  }));
}

export const SAVED_MATRIX_RECIPES = (Object.keys(MATRIX_SERVERS) as ServerName[])
  .flatMap(recipesOf)
  .filter((recipe): recipe is SavedRecipe => recipe.savedAs !== undefined);

/** One server's cells, in the order of the clients, each with its own traffic. */
export async function recordRow(server: ServerName): Promise<(Cell & { events: TraceEvent[] })[]> {
  const recordings = await Promise.all(
    recipesOf(server).map((recipe) =>
      record<Cell[]>(
        recipe,
        // A failure with no status is a timeout on a busy machine, not an answer.
        ({ error, result }) =>
          error ?? result?.find(({ failure }) => failure?.status === 0)?.failure?.message,
      ),
    ),
  );
  return recordings.flatMap(({ events, result = [] }) =>
    result.map((cell) => ({
      ...cell,
      events: events.filter(
        (event) =>
          'exchange' in event &&
          event.exchange >= cell.exchanges.first &&
          event.exchange <= cell.exchanges.last,
      ),
    })),
  );
}
