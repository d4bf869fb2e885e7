import { wrong } from '../attempt.ts';
import { sharing } from '../common-attempts.ts';

const CODEC = /createRequestStateCodec<Snapshot>\([^]*?\n\}\)/;

export default [
  wrong('makes its key at start-up', /Invalid or expired/, [
    "process.env.REQUEST_STATE_KEY ?? ''",
    'crypto.randomUUID()',
  ]),
  wrong('sends plain JSON', /has altered/, [
    CODEC,
    '{ mint: (state) => JSON.stringify(state), verify: (text) => JSON.parse(text) }',
  ]),
  wrong('sends base64', /has altered/, [
    CODEC,
    '{ mint: (state) => btoa(JSON.stringify(state)), verify: (text) => JSON.parse(atob(text)) }',
  ]),
  wrong('does not compare the arguments', /other arguments/, [
    'first.owner !== owner || first.repo !== repo',
    'false',
  ]),
  wrong('never expires its state', /past its time/, [/ttlSeconds: .*/, 'ttlSeconds: 1e12,']),
  wrong('does not bind the state', /another user's/, [/bind: .*/, '']),
  wrong('binds the state to the OAuth client', /another user's/, ['extra?.user', 'clientId']),
  wrong('binds the state to the token', /token refresh/, ['extra?.user', 'token']),
  sharing(),
];
