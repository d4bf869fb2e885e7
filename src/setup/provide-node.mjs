// Plain JavaScript, because it runs on whichever Node the machine has.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';

const NEEDED = 24;
const INSTALL_LIMIT_MS = 10 * 60_000;

const platform = `${process.platform}-${process.arch}`;
const npmPackage = platform === 'darwin-arm64' ? `node-bin-${platform}` : `node-${platform}`;

const prefixOf = (major) => path.resolve(`.cache/node${major}`);

function sourcesOf(major) {
  const prefix = prefixOf(major);
  const conda = (command) => ({
    command,
    args: [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--override-channels',
      '--channel',
      'conda-forge',
      `nodejs=${major}`,
    ],
    node: path.join(prefix, 'bin/node'),
  });
  // The build on npm is a third party's copy, so it comes last.
  return [
    ...['micromamba', 'mamba', 'conda'].map(conda),
    {
      command: 'npm',
      args: [
        'install',
        '--global=false',
        '--no-save',
        '--ignore-scripts',
        '--prefix',
        prefix,
        `${npmPackage}@${major}`,
      ],
      node: path.join(prefix, `node_modules/${npmPackage}/bin/node`),
    },
  ];
}

/** The path of this version of Node in `.cache/`, if it is there. */
export function findNode(major) {
  return sourcesOf(major).find(({ node }) => existsSync(node))?.node;
}

/** Installs this version of Node in `.cache/`, and returns its path, or undefined if no source has it. */
export function installNode(major) {
  return sourcesOf(major).find(({ command, args, node }) => {
    rmSync(prefixOf(major), { recursive: true, force: true });
    return (
      spawnSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'], timeout: INSTALL_LIMIT_MS })
        .status === 0 && existsSync(node)
    );
  })?.node;
}

function install() {
  console.error(
    `This project needs Node ${NEEDED}, and this is ${process.version}. Installing a copy in .cache/.`,
  );
  return installNode(NEEDED);
}

/** On an older Node, links Node 24 as `node_modules/.bin/node`, which every npm script then runs. */
export function provideNode() {
  if (Number.parseInt(process.versions.node) >= NEEDED) return;
  const node = findNode(NEEDED) ?? install();
  if (!node) {
    console.error(
      `Could not install Node ${NEEDED}. Install it from https://nodejs.org, then run npm ci again.`,
    );
    process.exit(1);
  }
  const link = 'node_modules/.bin/node';
  mkdirSync(path.dirname(link), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(path.relative(path.dirname(link), node), link);
}
