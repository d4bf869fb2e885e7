import { Command, Option } from 'commander';
import { InputError, type Migration } from '../migrate/result.ts';
import { guideHint, pageLink } from './guide.ts';
import { openFolder } from './migrate-files.ts';
import { complain, FAILED, print } from './output.ts';
import { printable, printableJson } from './printable.ts';

interface Options {
  write?: boolean;
  json?: boolean;
  guide?: string;
}

function headline({ outcome, endpoint, changed }: Migration, { write }: Options): string {
  if (outcome === 'manual')
    return 'Nothing was changed, because a rewrite could not be shown to be safe. To migrate this server:';
  if (outcome === 'not-needed')
    return `This server needs no migration.${endpoint ? ` It serves Streamable HTTP at ${endpoint}.` : ''}`;
  const files = Object.keys(changed).join(', ');
  return write
    ? `Added a Streamable HTTP endpoint at ${endpoint}, beside the old routes. Changed ${files}. What is left to do:`
    : `This diff adds a Streamable HTTP endpoint at ${endpoint}, beside the old routes. Nothing was changed yet: add --write to change ${files}. After that:`;
}

function describe(migration: Migration, options: Options): string {
  const steps = migration.steps.map(
    ({ file, line, text, guide }, index) =>
      `${index + 1}. ${printable(`${file}:${line}`)}\n   ${printable(text)}\n   ${pageLink(guide, options.guide)}`,
  );
  // Tabs and line ends stay as they are, so that `git apply` can read the diff.
  const diff = migration.diff.replace(/(?:[^\t\r\n]|\r(?!\n))+/g, printable).replace(/\n$/, '');
  const hint = steps.length > 0 && guideHint(options.guide);
  return [diff, printable(headline(migration, options)), ...steps, hint].filter(Boolean).join('\n\n');
}

async function run(entryFile: string, options: Options): Promise<void> {
  const folder = openFolder(entryFile);
  const { migrateFrom } = await import('../migrate/migrate.ts');
  const migration = migrateFrom(folder.read, folder.entry);
  if (options.write) folder.write(migration.changed);
  const { outcome, endpoint, diff } = migration;
  const steps = migration.steps.map((step) => ({ ...step, guide: pageLink(step.guide, options.guide) }));
  process.exitCode = outcome === 'manual' ? 1 : 0;
  await print(
    options.json ? printableJson({ outcome, endpoint, diff, steps }) : describe(migration, options),
  );
}

export const migrateCommand = new Command('migrate')
  .description('add a Streamable HTTP endpoint to an HTTP+SSE server in TypeScript or JavaScript')
  .argument('<entry>', 'the file that starts the server')
  .option('--write', 'change the files; without this, only print the diff')
  .option('--json', 'print the outcome, the endpoint, the diff and the steps as JSON')
  .addOption(new Option('--guide <url>', 'where the guide is served, for links').env('MCP_LAB_GUIDE'))
  // Exit code 1 means `manual`, so a mistyped option must not give it.
  .exitOverride(({ exitCode }) => process.exit(exitCode && FAILED))
  .action((entry: string, options: Options) =>
    run(entry, options).catch((error: Error) => {
      const page = error instanceof InputError && error.guide;
      complain(page ? `${error.message} See ${pageLink(page, options.guide)}` : error.message);
      process.exitCode = FAILED;
    }),
  );
