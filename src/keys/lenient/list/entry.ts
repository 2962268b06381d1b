// What the searches of a list share. Each one blanks what it has read, and the next gets the rest.

/** A part of a list that is a key, or may once have been one. */
export interface Entry {
  /** Where it starts. A binary file has no lines. */
  line?: number | undefined;
  /** What comes before it on that line. */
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

export type Span = readonly [from: number, to: number];

/** All that is left of a comment is this, alone on its line. */
export const COMMENT_MARK = '#';

export const withoutCommentMarks = (text: string): string => text.replace(/^#$/gm, '');

/** Keeps every position and line. The spans are in order. */
export function blank(text: string, spans: readonly Span[]): string {
  let [result, at] = ['', 0];
  for (const [from, to] of spans) {
    const part = text.slice(Math.max(at, from), to);
    result += text.slice(at, from) + part.replace(/[^\n]+/g, ({ length }) => '|'.repeat(length));
    at = to;
  }
  return result + text.slice(at);
}

/** Gives the place of each position. They must be asked for in order, so that the time is linear. */
export function locator(text: string): (at: number) => { line: number; before: string } {
  let [line, start, end] = [1, 0, text.indexOf('\n')];
  return (at) => {
    for (; end >= 0 && end < at; end = text.indexOf('\n', start)) {
      line++;
      start = end + 1;
    }
    return { line, before: text.slice(Math.max(start, at - 200), at) };
  };
}
