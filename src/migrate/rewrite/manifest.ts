// Raises the SDK's version in package.json where it is too old, and says what that brings.
import type { Node } from '@babel/types';
import MagicString from 'magic-string';
import { GUIDE, type Step } from '../result.ts';
import { nodeAt, parseJson, stringOf } from '../source/json.ts';
import { nearest, type ReadFile } from '../source/resolve.ts';

const SDK = '@modelcontextprotocol/sdk';
/** SDK 1.26 ended the leak between clients, and needs zod 3.25. */
const ZOD = { name: 'zod', major: 3, leastMinor: 25, version: '3.25.76' };
const PACKAGES = [{ name: SDK, major: 1, leastMinor: 26, version: '1.32.3' }, ZOD];

export interface Upgrade {
  /** False only where package.json shows an SDK that is new enough. */
  mayBeOld: boolean;
  changed: Record<string, string>;
  /** What to do after the rewrite, and what to do in its place. */
  notes: Step[];
  manual: Step[];
}

export function planUpgrade(read: ReadFile, entry: string, importsZod: boolean): Upgrade {
  const manifest = nearest(read, entry, 'package.json');
  const tree = manifest && parseJson(manifest);
  const rangeOf = (name: string): Node | undefined =>
    nodeAt(tree, 'dependencies', name) ?? nodeAt(tree, 'devDependencies', name);
  const versionOf = (name: string): RegExpExecArray | null =>
    /^(?:[~^=]|>=)?\s*(\d+)(?:\.(\d+))?[\w.*-]*$/.exec(stringOf(rangeOf(name)) ?? '');

  const sdk = rangeOf(SDK);
  const place = {
    file: manifest && sdk ? manifest.path : entry,
    line: sdk?.loc?.start.line ?? 1,
    guide: GUIDE.upgrade,
  };
  if (!manifest || !versionOf(SDK)) {
    const notes = [
      { ...place, text: `No package.json gives the SDK's version. Make sure that ${SDK} is 1.26 or later.` },
    ];
    return { mayBeOld: true, changed: {}, notes, manual: notes };
  }
  const old = PACKAGES.filter(({ name, major, leastMinor }) => {
    const [, found, minor = 0] = versionOf(name) ?? [];
    return Number(found) < major || (Number(found) === major && Number(minor) < leastMinor);
  });
  if (old[0]?.name !== SDK) return { mayBeOld: false, changed: {}, notes: [], manual: [] };

  const text = new MagicString(manifest.text);
  for (const { name, version } of old) {
    const range = rangeOf(name)!;
    const isPinned = /^\d+\.\d+\.\d/.test(stringOf(range)!);
    text.update(range.start!, range.end!, `"${isPinned ? '' : '^'}${version}"`);
  }
  // Code that took zod 3 from an SDK before 1.23 would now be given zod 4, and may list empty schemas.
  const [, major, minor = 0] = versionOf(SDK)!;
  if (importsZod && !rangeOf(ZOD.name) && (major === '0' || Number(minor) < 23)) {
    const gap = /\s*(?="[^"]*"\s*:\s*$)/.exec(manifest.text.slice(0, sdk!.start!))![0];
    text.appendRight(sdk!.end!, `,${gap}"${ZOD.name}": "^${ZOD.version}"`);
    old.push(ZOD);
  }
  const notes: Step[] = [
    {
      ...place,
      text: `Install the new version of ${old.map(({ name }) => name).join(' and ')}, with \`npm install\` or your own package manager.`,
    },
  ];
  const config = nearest(read, entry, 'tsconfig.json');
  const resolution = nodeAt(config && parseJson(config), 'compilerOptions', 'moduleResolution');
  if (config && resolution && /^node(?:10)?$/i.test(stringOf(resolution) ?? ''))
    notes.push({
      ...place,
      file: config.path,
      line: resolution.loc!.start.line,
      text: 'If the build now fails with TS2589, set `module` and `moduleResolution` to "nodenext".',
    });
  const manual = [
    {
      ...place,
      text: `Upgrade ${SDK} to 1.26 or later. Older versions can send one client another client's result.`,
    },
  ];
  return { mayBeOld: true, changed: { [manifest.path]: text.toString() }, notes, manual };
}
