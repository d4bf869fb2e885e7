/** A section with a widget is a screen or two long. */
const MIN_SECTIONS = { 'under-title': 2, beside: 3 };
/** The count misses what components add, which is most of a fault's page. */
const MIN_WORDS = 150;
/** Every component but these needs the page's whole width. */
const WIDE_COMPONENT = /^import .*\/components\/(?!snippet\/|site\/|course\/Timings)/m;

interface Page {
  body?: string;
  data: { template?: string; tableOfContents?: unknown };
}

/** Where a page's contents list goes. A column beside the text would squeeze a sandbox. */
export function contentsOf(
  { body = '', data }: Page,
  headings: { depth: number }[],
): 'beside' | 'under-title' | 'none' {
  if (data.tableOfContents === false || data.template === 'splash') return 'none';
  if (data.tableOfContents) return 'beside';
  const sections = headings.filter(({ depth }) => depth === 2).length;
  const place = WIDE_COMPONENT.test(body.replace(/^```[^]*?^```/gm, '')) ? 'under-title' : 'beside';
  return sections < MIN_SECTIONS[place] || body.split(/\s+/).length < MIN_WORDS ? 'none' : place;
}
