import { terminalProject } from '../build/standalone/terminal-project.ts';

export async function GET(): Promise<Response> {
  return Response.json(await terminalProject());
}
