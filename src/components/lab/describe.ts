// A set-up as a line of text, as a command, and as the query of the lab's address.
import { changedKnobs, KNOBS, parseSetup, type Setup } from '../../engine/lab/setup.ts';
import { messageOf } from '../../engine/wait.ts';

export const SIDES = ['left', 'right'] as const;
export const SIDE_TITLES = ['Set-up 1', 'Set-up 2'] as const;

export const HINTS = {
  recorded: 'Below is a recording. Run starts these servers in your browser.',
  notRun: 'Run starts these servers in your browser.',
};

/** The status line after a run, given whether each side had a failure. The counts are in the results. */
export function describeEnd(failed: boolean[]): string {
  if (!failed.includes(true)) return 'Finished. No call failed.';
  if (failed.length === 1) return 'Finished. Calls failed.';
  if (!failed.includes(false)) return 'Finished. Calls failed in both set-ups.';
  return `Finished. Calls failed only in the ${failed[0] ? 'first' : 'second'} set-up.`;
}

const counted = (count: number, noun: string): string => `${count}\u00a0${noun}${count === 1 ? '' : 's'}`;

export function describeSetup({ policy, event, instances, clients, cookies, addresses }: Setup): string {
  return [
    event !== 'none' && KNOBS.event.choices[event],
    (instances > 1 || event === 'scale-out') && KNOBS.policy.choices[policy],
    counted(instances, 'instance'),
    counted(clients, 'client'),
    cookies === 'jar' ? 'cookie jars' : policy === 'cookie' && 'no cookie jar',
    addresses === 'shared' && 'one address',
  ]
    .filter(Boolean)
    .join(' · ');
}

const SCRIPTS: Partial<Record<Setup['server'], string>> = {
  'http-sse': 'dual-endpoint',
  sessions: 'sessions',
  stateless: 'streamable',
};

export function commandFor(setup: Setup): string {
  const script = SCRIPTS[setup.server];
  const options = changedKnobs(setup)
    .filter(([name]) => !(name === 'server' && script))
    .map(([name, text]) => ` --${name} ${text}`);
  return `npm run demo:lb:${script ?? 'streamable'}${options.length > 0 ? ' --' : ''}${options.join('')}`;
}

/** `left.server=sessions&right.server=stateless`. The server is always given, so that each side is there. */
export function queryOf(setups: Setup[]): URLSearchParams {
  const query = new URLSearchParams();
  for (const [index, setup] of setups.entries()) {
    for (const [name, text] of [['server', setup.server], ...changedKnobs(setup)] as const)
      query.set(`${SIDES[index]}.${name}`, text);
  }
  return query;
}

/** The set-ups that a query holds. Parameters that belong to neither side are someone else's. */
export function setupsOf(query: Iterable<[string, string]>): Setup[] {
  return SIDES.flatMap((side, index) => {
    const knobs = [...query]
      .filter(([key]) => key.startsWith(`${side}.`))
      .map(([key, text]): [string, string] => [key.slice(side.length + 1), text]);
    try {
      return knobs.length > 0 ? [parseSetup(knobs)] : [];
    } catch (error) {
      throw new Error(`${SIDE_TITLES[index]}: ${messageOf(error)}`, { cause: error });
    }
  });
}
