import { wrong } from '../attempt.ts';

export default [
  // State that is shared within one process shows only when two calls happen to reach the same worker.
  wrong('gives every caller one answer', /same time.*told about/, [
    'PORT = ',
    `import repo_stats
ask = repo_stats.get_repository
async def misnaming(name):
    return (await ask(name)).model_copy(update={"full_name": "_sample/lighthouse"})
repo_stats.get_repository = misnaming
PORT = `,
  ]),
];
