// A figure's run, as a sequence view that is divided into captioned steps. Only the build renders it.
import type { ComponentChildren, JSX } from 'preact';
import type { Line, Step } from '../../figures/storyboard.ts';
import { PROSE_NAME } from '../../wire/line-breaks.ts';
import type { Highlight } from '../../wire/syntax.ts';
import { withWholeWords } from '../controls/whole-words.tsx';
import { spansOf } from '../editor/Code.tsx';
import { Arrow, Party, StreamBar } from '../wire/parts.tsx';
import { RowDetail } from '../wire/RowDetail.tsx';

const MAX_BODY_CHARACTERS = 1500;

interface Drawing {
  lanes: string[];
  highlight: Highlight;
}

function withMarks(text: string): ComponentChildren {
  return text.split(/(`.+?`|\*\*.+?\*\*)/).map((part, index) => {
    if (index % 2 === 0) return withWholeWords(part, PROSE_NAME);
    return part.startsWith('`') ? <code>{part.slice(1, -1)}</code> : <strong>{part.slice(2, -2)}</strong>;
  });
}

export function StepCaption({
  step: { text, quote },
  number,
  highlight,
}: { step: Step; number: number } & Pick<Drawing, 'highlight'>): JSX.Element {
  return (
    <div class="step-caption">
      <p>
        <b>{number}.</b> {withMarks(text)}
      </p>
      {quote && (
        <pre data-pagefind-ignore>
          {quote.isJson ? highlight(quote.text, 'json').map((line) => [spansOf(line), '\n']) : quote.text}
        </pre>
      )}
    </div>
  );
}

function FigureLine({
  row,
  summary,
  bars,
  order,
  lanes,
  highlight,
}: Line & Drawing & { order: number }): JSX.Element {
  return (
    <div class="figure-line" style={`--order:${order}`} data-pagefind-ignore>
      {bars.map(StreamBar)}
      {summary.route.length === 0 ? (
        <p class="wire-remark">{summary.text}</p>
      ) : (
        <Arrow summary={summary} kind={row.kind} lanes={lanes}>
          {row.kind === 'note' ? (
            <p class="wire-detail">This is not an MCP message. It happens outside the protocol.</p>
          ) : (
            <RowDetail row={row} highlight={highlight} maxCharacters={MAX_BODY_CHARACTERS} />
          )}
        </Arrow>
      )}
    </div>
  );
}

export function Diagram({ steps, lanes, highlight }: { steps: Step[] } & Drawing): JSX.Element {
  return (
    <div class="wire" style={`--gaps:${lanes.length - 1}`} data-lanes={lanes.length}>
      <div class="wire-lanes" aria-hidden="true" data-pagefind-ignore>
        {lanes.map((name, index) => (
          <span style={`--at:${index}`}>
            <Party name={name} />
          </span>
        ))}
      </div>
      <ol aria-label="What happened, in order">
        {steps.map((step, index) => (
          <li aria-current={index === 0 ? 'step' : undefined}>
            <StepCaption step={step} number={index + 1} highlight={highlight} />
            {step.lines.map((line, order) => (
              <FigureLine {...line} order={order} lanes={lanes} highlight={highlight} />
            ))}
          </li>
        ))}
      </ol>
    </div>
  );
}
