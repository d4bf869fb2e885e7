// Apart from the store, so that the page can look for work to open without loading it.

export const PROJECTS_PREFIX = 'mcp-lab:project:';
export const SHARE_PREFIX = '#share=';
