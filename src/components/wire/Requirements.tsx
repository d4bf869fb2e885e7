import type { JSX } from 'preact';
import type { Requirement } from '../../engine/trace.ts';
import type { Conversation } from '../../wire/conversation.ts';
import type { Exchange } from '../../wire/rows.ts';
import { requestLine } from '../../wire/summary.ts';
import { withWholeWords } from '../controls/whole-words.tsx';

const MAX_DETAIL_CHARACTERS = 600;

/**
 * The exchange that shows how a requirement went: one with the status that its failure or its name gives, or else the
 * last. An SDK client also sends a GET in the background, which counts only where the requirement is about it.
 * A request that the server makes in turn, such as to check a token, never counts.
 */
function evidenceFor(
  { name, detail = '', exchanges }: Requirement,
  conversation: Conversation,
): Exchange | undefined {
  const kept = exchanges.flatMap((number) => conversation.exchanges.get(number) ?? []);
  const called = new Set(kept.map(({ request }) => request.to));
  const shown = kept.filter(({ request }) => !called.has(request.from));
  const words = (detail || name).split(/\W/);
  const byStatus = shown.filter(({ response }) => response && words.includes(String(response.status)));
  const named = byStatus.findLast(({ request }) => words.includes(request.method)) ?? byStatus.at(-1);
  if (named || kept.length < exchanges.length) return named;
  const isBackground = ({ request }: Exchange): boolean =>
    request.method === 'GET' && !/\bGET\b/.test(name + ' ' + detail);
  return shown.findLast((exchange) => !isBackground(exchange)) ?? shown.at(-1);
}

export function Requirements({ conversation }: { conversation: Conversation }): JSX.Element | null {
  if (conversation.requirements.length === 0) return null;
  return (
    <ul class="requirements" aria-label="Requirements">
      {conversation.requirements.map((requirement) => {
        const { name, held, detail = '' } = requirement;
        const evidence = evidenceFor(requirement, conversation);
        return (
          <li class={held ? 'held' : 'unmet'}>
            <span class="sr-only">{held ? 'Met' : 'Failed'}: </span>
            {withWholeWords(name)}{' '}
            {evidence && (
              <button type="button" data-show-exchange={evidence.request.exchange}>
                <span class="sr-only">Show </span>
                {requestLine(evidence).slice(0, 60)} → {evidence.response?.status ?? 'no answer'}
              </button>
            )}
            {!held && (
              <p>
                {withWholeWords(detail.slice(0, MAX_DETAIL_CHARACTERS))}
                {detail.length > MAX_DETAIL_CHARACTERS && '…'}
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
