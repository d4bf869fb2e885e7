import type { SiteSettings } from './src/settings.ts';

const settings: SiteSettings = {
  title: 'MCP Transport Lab',
  logo: './src/assets/logo.svg',
  url: undefined,
  base: '/',
  webcontainer: 'offer',
  webcontainerKey: undefined,
  // Pages under src/content/docs, in the order that the course visits them.
  course: {
    full: [
      'start/what-is-mcp',
      'start/messages',
      'course/exercise-first-server',
      'start/terminology',
      'transports/stdio',
      'course/exercise-stdout',
      'transports/http-sse',
      'course/exercise-two-clients',
      'transports/streamable-http',
      'course/predict-round-robin',
      'scaling/round-robin',
      'migrate/cheat-sheet',
      'course/exercise-migrate',
      'course/request-ids',
      'transports/get-stream',
      'course/exercise-get',
      'transports/sessions',
      'migrate/sessions',
      'course/exercise-session',
      'course/cors-and-origin',
      'course/exercise-origin',
      'transports/2026-07-28',
      'course/exercise-both-eras',
      'course/predict-sticky',
      'scaling/state',
      'course/exercise-round-robin',
      'check',
      'course/exercise-incident',
    ],
    short: [
      'start/terminology',
      'course/predict-round-robin',
      'scaling/round-robin',
      'migrate/cheat-sheet',
      'course/exercise-migrate',
    ],
  },
};

export default settings;
