// What the searches of a list share.

/** A part of a list that is a key, or may once have been one. */
export interface Entry {
  /** Where it starts. A binary file has no lines. */
  line?: number;
  /** What comes just before it on that line. */
  before?: string;
  /** Holds this key alone, for an importer. */
  data?: string | Uint8Array;
  /** Why it must be refused. */
  fault?: string | undefined;
  isCertificate?: boolean;
  jwk?: Record<string, unknown>;
  /** For a JWK within JSON: whether it is a member of a set or bare array, or some other value. */
  role?: 'member' | 'value' | undefined;
  /** It lies deeper in JSON than a set's member does, under a name that could be "revoked". */
  isNested?: boolean;
}

/** A stretch of text that a search has read. Without an entry, it is passed over. */
export type Find = readonly [from: number, to: number, entry?: Entry];

/** All that is left of a comment is this, alone on its line. */
export const COMMENT_MARK = '#';

export const withoutCommentMarks = (text: string): string => text.replace(/^#$/gm, '');

/** Looks only a short way back, so that many finds on one line take linear time. */
export function lineBefore(text: string, at: number): string {
  const near = text.slice(Math.max(0, at - 200), at);
  return near.slice(near.lastIndexOf('\n') + 1);
}

/** Adds the finds, which are in order, to `entries`. Returns the text with them blanked out. */
export function take(text: string, finds: Iterable<Find>, entries: Entry[]): string {
  let [rest, done, line, lineEnd] = ['', 0, 1, text.indexOf('\n')];
  for (const [from, to, entry] of finds) {
    for (; lineEnd >= 0 && lineEnd < from; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
    if (entry) entries.push({ ...entry, line, before: entry.before ?? lineBefore(text, from) });
    const part = text.slice(Math.max(done, from), to);
    rest += text.slice(done, from) + part.replace(/[^\n]+/g, ({ length }) => '|'.repeat(length));
    done = to;
  }
  return rest + text.slice(done);
}
