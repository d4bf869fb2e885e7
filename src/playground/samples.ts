import dualEra from '../../examples/minimal/dual-era.ts?raw';
import httpSse from '../../examples/minimal/http-sse.ts?raw';
import stdio from '../../examples/minimal/stdio.ts?raw';
import streamable from '../../examples/minimal/streamable-http.ts?raw';
import { withoutMarkers } from '../workspace/markers.ts';
import { newProject, type Project } from '../workspace/playground/project.ts';
import { jsonText } from '../workspace/project.ts';
import notesIndex from './samples/notes/src/index.ts?raw';
import notesServer from './samples/notes/src/server.ts?raw';

function oneFile(id: string, name: string, source: string): Project {
  return { ...newProject(name, { 'server.ts': withoutMarkers(source) }), id };
}

const NOTES = {
  'src/index.ts': notesIndex,
  'src/server.ts': notesServer,
  'notes.json': jsonText(['Rotate the API key', 'Add a second instance', 'Migrate to Streamable HTTP']),
  '.env': 'NOTES_FILE=notes.json\n',
  'package.json': jsonText({
    type: 'module',
    scripts: { start: 'tsx src/index.ts' },
    dependencies: {
      '@modelcontextprotocol/sdk': '^1.26.0',
      dotenv: '^16.4.0',
      express: '^4.21.0',
      tsx: '^4.19.0',
      zod: '^3.25.0',
    },
  }),
};

/** The first is what the page opens with. */
export const SAMPLES: Project[] = [
  oneFile('http-sse', 'HTTP+SSE in one file', httpSse),
  {
    ...newProject('HTTP+SSE with a shared McpServer', NOTES),
    id: 'notes',
  },
  oneFile('streamable-http', 'Streamable HTTP, stateless', streamable),
  oneFile('dual-era', '2026-07-28 and 2025, on SDK 2', dualEra),
  oneFile('stdio', 'stdio', stdio),
];

/** The tool that Run calls on a sample, and its arguments. */
export function firstCallOf({ id }: Project): [tool: string, json: string] {
  return id === 'notes' ? ['search_notes', '{ "query": "key" }'] : ['add', '{ "a": 2, "b": 3 }'];
}
