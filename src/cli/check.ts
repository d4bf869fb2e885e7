import { Command, Option } from 'commander';
import { printableJson } from './printable.ts';
import { parseEndpointUrl } from '../checker/address.ts';
import { hasError } from '../checker/report.ts';
import { exitWith, withWaits, type Waits } from './check-options.ts';
import { guideLink } from './guide.ts';
import { FAILED } from './output.ts';
import { parseCall, parseHeaders } from './request-options.ts';

interface Options extends Waits {
  json?: boolean;
  header?: string[];
  call?: string;
  arguments?: string;
  origin?: string;
  guide?: string;
  allowPrivate?: boolean;
}

function parseOrigin(text: string): string {
  try {
    return parseEndpointUrl(text).origin;
  } catch {
    throw new Error('--origin must be the address of a web page, such as https://app.example.com.');
  }
}

async function run(words: string[], options: Options, signal: AbortSignal): Promise<number> {
  if (words.length > 1) throw new Error('Give one URL. A --header with spaces in it needs quotes.');
  const url = parseEndpointUrl(words[0]!);
  const settings = {
    headers: Object.fromEntries(parseHeaders(options.header)),
    call: parseCall(options),
    origin: options.origin && parseOrigin(options.origin),
    windowMs: options.window * 1000,
    timeoutMs: options.timeout * 1000,
    signal,
  };
  const [{ check }, { createNetwork }, { reportText }] = await Promise.all([
    import('../checker/check.ts'),
    import('../checker/node/network.ts'),
    import('./check-text.ts'),
  ]);
  if (process.stderr.isTTY) console.error(`Checking. An open stream is watched for ${options.window} s.`);
  const { endpoint, proxy } = await createNetwork({ allowPrivate: options.allowPrivate }).routeTo(
    url,
    true,
    signal,
  );
  if (proxy)
    console.error(`Connecting through the proxy at ${proxy}. NO_PROXY lists the hosts to reach directly.`);
  const report = await check(url, { ...settings, endpoint });
  const findings = report.findings.map((each) => ({ ...each, guide: guideLink(each.fault, options.guide) }));
  console.log(
    options.json
      ? printableJson({ ...report, findings })
      : reportText(report, options.guide, Boolean(options.header)),
  );
  if (hasError(report)) return 1;
  return report.incomplete ? FAILED : 0;
}

export const checkCommand = withWaits(
  new Command('check')
    .description('check the transport and the deployment of one endpoint')
    .argument('<url>', 'the MCP endpoint')
    .option('--json', 'print the report as JSON')
    .option(
      '-H, --header <header>',
      'send "Name: value"; repeat it for more',
      (line, lines: string[] = []) => [...lines, line],
    )
    .option('--call <tool>', 'call this slow, harmless tool once, to test for crossed replies and buffering')
    .option('--arguments <json>', 'the arguments for --call')
    .option('--origin <origin>', 'test CORS for a page at this origin')
    .option('--allow-private', 'follow a public URL’s redirects to private addresses')
    .addOption(new Option('--guide <url>', 'where the guide is served, for links').env('MCP_LAB_GUIDE')),
)
  // Commander's complaint would print the extra words, which may be an unquoted token.
  .allowExcessArguments()
  .action((_url: string, options: Options, { args }: Command) =>
    exitWith((signal) => run(args, options, signal)),
  );
