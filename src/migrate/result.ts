export interface Step {
  file: string;
  line: number;
  text: string;
  /** The page of the guide that shows how, as a path on the site. */
  guide: string;
}

export interface Migration {
  outcome: 'rewritten' | 'manual' | 'not-needed';
  /** The path of the Streamable HTTP endpoint, where there is one and it can be read. */
  endpoint: string | null;
  diff: string;
  /** For `manual`, how to migrate. Otherwise, what is left to do. */
  steps: Step[];
  /** The whole new text of each file that changes. */
  changed: Record<string, string>;
}

/** Input that cannot be read. The message is for the user. */
export class InputError extends Error {
  readonly guide?: string;

  constructor(message: string, guide?: string) {
    super(message);
    this.guide = guide;
  }
}

export const LIMITS = { fileCharacters: 2_000_000, totalCharacters: 10_000_000, files: 1000 };

export const GUIDE = {
  upgrade: '/migrate/upgrade-sdk/',
  factory: '/migrate/factory/',
  frameworks: '/migrate/frameworks/',
  keys: '/migrate/api-keys/',
  stateless: '/migrate/stateless/',
  sessions: '/migrate/sessions/',
  sdk2: '/migrate/sdk-2/',
  python: '/migrate/python/',
  go: '/migrate/go/',
} as const;
