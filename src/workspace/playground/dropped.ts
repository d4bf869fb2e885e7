// Lists what was dropped on the page. It loads with the page, since a drop cannot wait for a download.

export type Chosen = [path: string, file: File];

export const NOT_SOURCE = /(^|\/)(node_modules|\.git|\.idea|\.vscode|\.venv|__pycache__|coverage)(\/|$)/;
const MAX_FILES = 10_000;

/** Call it during the drop event: its items are gone afterwards. */
export async function droppedFiles({ items }: DataTransfer): Promise<Chosen[]> {
  const chosen: Chosen[] = [];
  async function add(entry: FileSystemEntry): Promise<void> {
    const path = entry.fullPath.slice(1);
    // Well past a server's limit, there is no need to look further.
    if (NOT_SOURCE.test(path) || chosen.length > MAX_FILES) return;
    if (entry.isFile)
      return void chosen.push([
        path,
        await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)),
      ]);
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
    for (let entries = await next(); entries.length > 0; entries = await next())
      await Promise.all(entries.map(add));
  }
  await Promise.all(
    Array.from(items, (item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? add(entry) : file && chosen.push([file.name, file]);
    }),
  );
  return chosen;
}
