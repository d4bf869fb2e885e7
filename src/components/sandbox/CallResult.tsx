import type { JSX } from 'preact';
import type { ToolReply } from '../../engine/client/repo-client.ts';

const MAX_CHARACTERS = 4000;
const MAX_ITEMS = 100;

export interface CallResultProps {
  source: 'recorded' | 'sample' | 'github';
  reply?: ToolReply;
  /** Shown while there is no reply. */
  message?: string;
}

const SOURCES = { recorded: 'Recorded, sample data', sample: 'Sample data', github: 'Live from GitHub' };

function shown(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}… (cut short)` : text;
}

function Fields({ value }: { value: unknown }): JSX.Element {
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value);
  const fields = isRecord ? Object.entries(value) : [['structuredContent', value]];
  return (
    <dl>
      {fields.slice(0, MAX_ITEMS).map(([name, field]) => (
        <div>
          <dt>{shown(name)}</dt>
          <dd>{shown(field)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** All that the tool returned: an edited tool can return anything. */
export function Reply({
  reply: { content = [], structuredContent, isError },
}: {
  reply: ToolReply;
}): JSX.Element {
  // A tool repeats its structured result as text, for clients that read only text. Once is enough here.
  const repeated = JSON.stringify(structuredContent);
  const parts = content.filter(({ text }) => text === undefined || text !== repeated);
  const count = Math.max(parts.length, Object.keys(structuredContent ?? {}).length);
  return (
    <>
      {isError && <p class="lab-badge warn">Tool error</p>}
      {parts.slice(0, MAX_ITEMS).map((part) => (
        <p class="call-text">{shown(part.text ?? part)}</p>
      ))}
      {structuredContent !== undefined && <Fields value={structuredContent} />}
      {count === 0 && <p>The tool returned nothing.</p>}
      {count > MAX_ITEMS && <p>{count - MAX_ITEMS} more not shown.</p>}
    </>
  );
}

export function CallResult({ source, reply, message }: CallResultProps): JSX.Element {
  return (
    <>
      <div class="pane-head">
        <p class="pane-title">Result</p>
        <span class="lab-badge run-recorded">{SOURCES[source]}</span>
      </div>
      <div class="call-body" role="group" aria-label="What the tool returned" tabindex={0}>
        {reply ? <Reply reply={reply} /> : <p>{shown(message ?? '')}</p>}
      </div>
    </>
  );
}
