// Programs that are not TypeScript. They run only on the Node runtime, and a page shows their saved recordings.

export const LANGUAGES = {
  python: { name: 'Python', extension: '.py' },
  go: { name: 'Go', extension: '.go' },
};
export type Language = keyof typeof LANGUAGES;

/** Undefined for TypeScript. */
export function languageOf(file: string): Language | undefined {
  return (Object.keys(LANGUAGES) as Language[]).find((key) => file.endsWith(LANGUAGES[key].extension));
}

const TOOL_FILES: [importedBy: RegExp, file: string][] = [
  [/^from tools import/m, 'examples/python/tools.py'],
  [/^from (tools|repo_stats) import/m, 'examples/python/repo_stats.py'],
  [/^\t"\S+\/tools"$/m, 'examples/go/tools/tools.go'],
];

/** The files of the tool that a Python or Go program needs. Such a program imports no other file of the guide. */
export function toolFilesOf(source: string): string[] {
  return TOOL_FILES.filter(([importedBy]) => importedBy.test(source)).map(([, file]) => file);
}
