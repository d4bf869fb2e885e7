// For tests only: loaded first by every Node process in the double. It takes away what WebContainer lacks, or may.
const childProcess = process.getBuiltinModule('child_process');
const modules = process.getBuiltinModule('module');
const path = process.getBuiltinModule('path');
const { Readable } = process.getBuiltinModule('stream');

const { NODE_OPTIONS } = process.env;
/** npm runs a script through the shell. */
const PROGRAMS = ['node', 'sh', 'npm'];

function refuse(what) {
  throw new Error(`The WebContainer double has no ${what}.`);
}

modules.register = modules.registerHooks = () => refuse('loader hooks');
if (process.execArgv.some((flag) => /^--(import|(experimental-)?loader)\b/.test(flag)))
  refuse('loader hooks');
// Type stripping is off, whatever this says.
Object.defineProperty(process.features, 'typescript', { value: 'strip' });

delete Readable.fromWeb;
delete Readable.toWeb;
delete URL.parse;
delete Promise.withResolvers;
for (const { prototype } of [Request, Response, Blob]) delete prototype.bytes;

// Node starts to catch a signal when it sees a listener added. Uncaught, the signal ends the process.
process.removeAllListeners('newListener').removeAllListeners('removeListener');
if (process.channel) {
  process.channel.ref();
  process.channel.unref = () => {};
}

function allow(file) {
  if (!PROGRAMS.includes(path.basename(file))) refuse(`native program such as ${file}`);
}

const { spawn } = childProcess.ChildProcess.prototype;
childProcess.ChildProcess.prototype.spawn = function (options) {
  allow(options.file);
  // Even a child that is given an environment of its own.
  const envPairs = options.envPairs.filter((pair) => !pair.startsWith('NODE_OPTIONS='));
  return spawn.call(this, { ...options, envPairs: [...envPairs, `NODE_OPTIONS=${NODE_OPTIONS}`] });
};
for (const name of ['spawnSync', 'execFileSync']) {
  const original = childProcess[name];
  childProcess[name] = (file, ...rest) => (allow(file), original(file, ...rest));
}
modules.syncBuiltinESMExports();
