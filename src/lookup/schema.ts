import * as z from 'zod';

export const STAGES = ['starting', 'connecting', 'calling', 'sometimes', 'later'] as const;

/** Who words an error that way. What `Any software` says is too common to count without other signs of MCP. */
const SOURCES = [
  'SDK 1',
  'SDK 2',
  'Python SDK',
  'fastmcp',
  'Go SDK',
  'Java SDK',
  'C# SDK',
  'Rust SDK',
  'Other software',
  'Any software',
] as const;

const wording = z.string().regex(/\w/);
const clue = z
  .string()
  .regex(/^\w[^|+]*(?:(?:\|| \+ )\w[^|+]*)*$/, 'Expected phrases joined by "|" and " + "');

/** The `fault` in a troubleshooting page's front matter. */
export const faultSchema = z.strictObject({
  /** When it shows itself. */
  stage: z.enum(STAGES),
  statuses: z.array(z.int().min(100).max(599)),
  /** Answered yes for this fault, and no for those that look like it. */
  question: z.string().endsWith('?'),
  lookalikes: z.array(z.string()).min(1),
  /** Literal messages. `…` stands for a part that varies. */
  errors: z.partialRecord(z.enum(SOURCES), z.array(wording).min(1)),
  /** What a person would say, in plain words. */
  symptoms: z.array(wording).min(1),
  /** For the lookup alone: the symptoms in other words. */
  rewordings: z.array(wording),
  /** For the lookup alone. `a|b + c` holds where `a` or `b` stands near `c`. */
  clues: z.array(clue),
  /** Clues that name the cause, so that one is enough. */
  signs: z.array(clue).optional(),
});

export interface Fault extends z.infer<typeof faultSchema> {
  slug: string;
  title: string;
  description: string;
}
