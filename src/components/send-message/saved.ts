import { DRAFT_EVENT } from '../../workspace/draft-keys.ts';
import {
  keysUnder,
  readRecord,
  removeRecord,
  writeRecord,
  type StorageTrouble,
} from '../../workspace/storage.ts';

const PREFIX = 'mcp-lab:message:';
const VERSION = 1;

/** The reader's edit of one example message. */
interface SavedMessage {
  version: typeof VERSION;
  example: string;
  text: string;
  /** ISO 8601. */
  savedAt: string;
}

function isSavedMessage(value: unknown): value is SavedMessage {
  const { version, example, text, savedAt } = (value ?? {}) as Partial<SavedMessage>;
  return version === VERSION && [example, text, savedAt].every((field) => typeof field === 'string');
}

/** The latest comes last. */
export function savedMessages(): SavedMessage[] {
  const saved = keysUnder(PREFIX).map(readRecord).filter(isSavedMessage);
  return saved.sort((a, b) => a.savedAt.localeCompare(b.savedAt));
}

/** With no text, forgets the edit. */
export function saveMessage(example: string, text?: string): StorageTrouble | undefined {
  return text === undefined
    ? removeRecord(PREFIX + example, VERSION)
    : writeRecord(PREFIX + example, { version: VERSION, example, text, savedAt: new Date().toISOString() });
}

/** Has the widget mount at once, as it would for a draft, if it has the reader's own text to show. */
export function announceSavedMessages(): void {
  if (savedMessages().length > 0) dispatchEvent(new CustomEvent(DRAFT_EVENT, { detail: 'send-message' }));
}
