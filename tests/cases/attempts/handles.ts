import { BEGINNING, right, wrong } from '../attempt.ts';
import { sharing } from '../common-attempts.ts';

const ANY_HANDLE = ['z.uuid()', 'z.string()'];

export default [
  right('keeps a handle for an hour', 'after', ['24 hours', 'an hour'], ['24 * 60 * 60', '60 * 60']),
  wrong(
    'keeps snapshots in a Map',
    /no such snapshot/,
    [BEGINNING, 'const kept = new Map();'],
    ['await save(', 'kept.set('],
    ['await load(', 'kept.get('],
  ),
  wrong('names a snapshot after its repository', /hard to guess/, ANY_HANDLE, [
    'randomUUID();',
    'repository.repo;',
  ]),
  wrong(
    'stores every snapshot under one key',
    /tool said 0/,
    ['await save(handle', "await save('last'"],
    ['await load(handle', "await load('last'"],
  ),
  wrong('does not say how to get a handle', /says what to do/, [' Call take_snapshot for a new one.', '']),
  wrong('does not say how long a handle lasts', /how long/, [' that lasts 24 hours', '']),
  wrong('never expires a handle', /still works after/, ['?ttl=${ONE_DAY_S}', '']),
  wrong('gives the expiry in milliseconds', /still works after/, ['24 * 60 * 60', '24 * 60 * 60_000']),
  wrong('promises more than it keeps', /expired early/, ['24 hours', '7 days']),
  wrong('does not check the owner', /another user's/, [' || snapshot.user !== userOf(context)', '']),
  wrong('takes the OAuth client for the owner', /another user's/, ['extra?.user', 'clientId']),
  wrong('takes the token for the owner', /token refresh/, ['extra?.user', 'token']),
  sharing(),
];
