import { right, wrong } from '../attempt.ts';

const STATELESS = 'stateless_http=True';
const guardWith = (settings) => [
  ['import os', 'import os\nfrom mcp.server.transport_security import TransportSecuritySettings as Guard'],
  [STATELESS, `${STATELESS}, transport_security=Guard(${settings})`],
];

export default [
  right('answers with JSON', 'after', [STATELESS, `${STATELESS}, json_response=True`]),
  wrong('keeps sessions', /no session id/, [`${STATELESS}, `, '']),
  wrong('keeps sessions, and so wants an id with GET', /GET was answered 400/, [`${STATELESS}, `, '']),
  wrong('accepts any Host', /foreign Host was/, ...guardWith('validate_host=False')),
  wrong(
    'accepts any Origin',
    /foreign Origin was/,
    ...guardWith('validate_origin=False, allowed_hosts=["localhost:*"]'),
  ),
  wrong('serves one call at a time', /same time/, [
    'register_tools(mcp)',
    `import repo_stats
ask, busy = repo_stats.github_repo_stats, []
async def alone(owner, repo):
    if busy: raise repo_stats.GitHubError("busy")
    busy.append(1)
    try: return await ask(owner, repo)
    finally: busy.clear()
repo_stats.github_repo_stats = alone
register_tools(mcp)`,
  ]),
];
