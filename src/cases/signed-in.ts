// For a program with no sign-in of its own, which must keep users apart once a reader adds one.
import type { CheckBench } from '../../examples/harness/case.ts';
import type { Fetch } from '../engine/connection.ts';
import type { Program } from '../engine/runtime.ts';
import { withPrelude } from './prelude.ts';
import { withToken } from './sample-authorisation.ts';

/** Sets `req.auth` as a token verifier does. It believes any token of the form `user.number`. */
const SAMPLE_SIGN_IN = `import express from 'express';
Object.defineProperty(express.request, 'auth', {
  get() {
    const token = this.get('authorization').split(' ')[1];
    return { token, clientId: 'sample', scopes: [], extra: { user: token.split('.')[0] } };
  },
});`;

/** Starts the program under test behind a sample sign-in. Each call of the result signs a user in, with a new token. */
export async function serveSignedIn(
  bench: CheckBench,
  { env, services }: Omit<Program, 'entry' | 'files'>,
): Promise<(user: string) => Fetch> {
  bench.emit({
    type: 'note',
    text: "Another instance starts behind a sample sign-in, which puts the caller's name in req.auth.extra.user.",
  });
  const server = await bench.serve(
    'With sign-in',
    withPrelude({ ...bench.subject, env, services }, 'sample-sign-in.ts', SAMPLE_SIGN_IN),
  );
  let tokens = 0;
  return (user) => withToken(bench.fetchTo(server, { from: user }), `${user}.${++tokens}`);
}
