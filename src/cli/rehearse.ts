import { Command, Option } from 'commander';
import { SCALED_IDLE_LIMIT_MS } from '../engine/balancer/streams.ts';
import { KNOB_NAMES } from '../engine/lab/setup.ts';
import { exitWith, secondsOption } from './check-options.ts';
import { FAILED } from './output.ts';
import { knobOption } from './rehearse/lab-text.ts';
import type { Options } from './rehearse/plan.ts';

const collect = (value: string, values: string[] = []): string[] => [...values, value];

export const rehearseCommand = new Command('rehearse')
  .description('run your own server behind a load balancer, and see what would fail')
  .usage('[options] -- <command…>')
  .argument('[command...]', 'starts one instance, on the port in PORT or in place of {port}');

for (const name of KNOB_NAMES) if (name !== 'server') rehearseCommand.addOption(knobOption(name));

rehearseCommand
  .option('--path <path>', 'the MCP endpoint (default: /mcp)')
  .addOption(
    new Option('--transport <name>', 'use this client, in place of the first that connects').choices([
      'streamable-http',
      'modern',
      'http-sse',
    ]),
  )
  .option('-H, --header <header>', 'send "Name: value"; repeat it for more', collect)
  .option('--call <tool>', 'call this harmless tool many times; without it, tools are only listed')
  .option('--arguments <json>', 'the arguments for --call')
  .option('--upstream <url>', 'an instance that already runs, in place of a command; repeat it', collect)
  .option('--serve', 'afterwards, keep the balancer up for your own client until Ctrl-C')
  .option('--port <port>', 'the port for --serve (default: any that is free)')
  .addOption(secondsOption('--timeout <seconds>', 'the limit for connecting, and for each call', 10))
  .addOption(secondsOption('--start-timeout <seconds>', 'the limit for an instance to listen', 30))
  .addOption(
    secondsOption('--idle-limit <seconds>', 'the silence that cut-idle allows', SCALED_IDLE_LIMIT_MS / 1000),
  )
  .option('--json', 'print only the two measures, as JSON; the verdict goes to standard error')
  .addOption(new Option('--guide <url>', 'where the guide is served, for links').env('MCP_LAB_GUIDE'))
  .addHelpText('after', '\nExample: mcp-transport-lab rehearse --event deploy -- node server.js')
  // Exit code 1 is kept for calls that failed.
  .exitOverride(({ exitCode }) => process.exit(exitCode && FAILED))
  .action((words: string[], options: Options) =>
    exitWith(async (signal) => {
      const dashes = process.argv.indexOf('--');
      // A stray word may be part of an unquoted token, so it is neither run nor repeated.
      if (words.length > (dashes < 0 ? 0 : process.argv.length - dashes - 1))
        throw new Error('Put the command after --, and put quotes round a value that has spaces.');
      const { planOf } = await import('./rehearse/plan.ts');
      const plan = planOf(words, options, (name) => rehearseCommand.getOptionValueSource(name) === 'cli');
      return (await import('./rehearse/run.ts')).rehearse(plan, signal);
    }),
  );
