import { readFile } from 'node:fs/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';

async function readNotes(): Promise<string[]> {
  return JSON.parse(await readFile(process.env.NOTES_FILE!, 'utf8'));
}

export const server = new McpServer({ name: 'notes', version: '1.0.0' });

server.tool(
  'search_notes',
  'Finds the notes that hold some text.',
  { query: z.string() },
  async ({ query }) => {
    const found = (await readNotes()).filter((note) => note.includes(query));
    return { content: [{ type: 'text', text: found.join('\n') || 'No note matches.' }] };
  },
);

server.tool('count_notes', 'Counts the notes.', async () => ({
  content: [{ type: 'text', text: String((await readNotes()).length) }],
}));
