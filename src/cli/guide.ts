import settings from '../../site.config.ts';

const LOCAL_GUIDE = 'http://localhost:4321';

/** A page such as `/migrate/factory/`: under `guide`, or else at the site's public address, or else in the guide as served locally. */
export function pageLink(
  page: string,
  guide = (settings.url ?? LOCAL_GUIDE).replace(/\/$/, '') + settings.base,
): string {
  return guide.replace(/\/$/, '') + page;
}

/** A fault's page. */
export const guideLink = (fault: string, guide?: string): string =>
  pageLink(`/troubleshoot/${fault}/`, guide);

/** How to make those links work, when they lead to a guide that may not be running. */
export function guideHint(guide?: string): string | undefined {
  return guide || settings.url
    ? undefined
    : 'To open the links, serve the guide: run mcp-transport-lab with no arguments.';
}
