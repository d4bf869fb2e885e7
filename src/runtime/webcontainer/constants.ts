/** WebContainer is told this at boot, and the page's header must match. Safari has no `credentialless`. */
export const EMBEDDER_POLICY = 'require-corp';

/** What src/pages/ adds to the site for this runtime, by path from the site's root. */
export const ASSETS = {
  /** At the root, because a service worker controls only the pages beside and below it. */
  isolationWorker: '/isolation-worker.js',
  programs: '/webcontainer-programs.json',
  project: '/standalone-project.json',
  terminalProject: '/terminal-project.json',
} as const;

/** In the terminal's project: what its scripts write as they run. */
export const BUILT_FOLDER = '.built';
