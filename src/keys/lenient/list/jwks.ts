// Finds a list's JWKs by their braces, so that each has a line, and damage to one hides no other.
import { parseJson } from '../jwk.js';
import { blank, type Entry, locator, type Span, withoutCommentMarks } from './entry.js';

/** An object or array. */
interface Frame {
  from: number;
  to: number;
  isArray: boolean;
  /** Whether its elements are a set's members. */
  isSet: boolean;
  role: Entry['role'];
  /** What leads up to it, and to the frames round it, on their lines. */
  before: string;
  depth: number;
  /** Of its own members. */
  names: string[];
}

const OPENING = /\{(?=[\s#>]*(?:"[^"\n]{0,200}"|\w+)\s*:)|\[(?=[\s#]*["{])/g;
const EXACT_TOKEN = /[{}[\]]|"[^"\\\n]*(?:\\.[^"\\\n]*)*(?:"(?:\s*:)?)?/g;
const LOOSE_TOKEN = /[{}[\]]|"\w+"\s*:/g;
const MAX_DEPTH = 64;

function isJwk({ names, role }: Frame): boolean {
  const has = (name: string): boolean => names.includes(name);
  return has('kty') || (has('pub') && (has('alg') || role === 'member'));
}

/** The outermost objects that are JWKs. */
function framesOf(text: string, token: RegExp): Frame[] {
  const open: Frame[] = [];
  const found: Frame[] = [];
  let [at, lastName] = [0, ''];
  while (open.length < MAX_DEPTH) {
    const parent = open.at(-1);
    // Outside JSON, quotes and most brackets are prose.
    const pattern = parent ? token : OPENING;
    pattern.lastIndex = at;
    const mark = pattern.exec(text)?.[0];
    if (!mark) break;
    const gap = text.slice(Math.max(at, pattern.lastIndex - 200), pattern.lastIndex - 1);
    at = pattern.lastIndex;
    if (!parent || mark === '{' || mark === '[') {
      const isArray = mark === '[';
      const isSet = isArray && (!parent || (!parent.isArray && lastName === 'keys'));
      const role = parent && (parent.isSet ? 'member' : 'value');
      const before = (parent?.before ?? '') + gap.slice(gap.lastIndexOf('\n') + 1);
      open.push({
        from: at - 1,
        to: at,
        isArray,
        isSet,
        role,
        before,
        depth: open.length,
        names: [],
      });
    } else if (mark === (parent.isArray ? ']' : '}')) {
      open.pop();
      if (parent.isArray || !isJwk(parent)) continue;
      while ((found.at(-1)?.from ?? -1) > parent.from) found.pop();
      found.push({ ...parent, to: at });
    } else if (mark.endsWith(':')) {
      lastName = mark.slice(1, mark.lastIndexOf('"'));
      parent.names.push(lastName);
    }
  }
  return found;
}

const USE = /"(use|key_ops)":("[^"]*"|\[[^[\]]*\]|\w+)/g;

/** For a JWK that was quoted, escaped or rewrapped. It may be no JSON even now, and yet hold a key. */
function readLoosely(source: string): Entry {
  const compact = source.replace(/[\s>]/g, '');
  const json = compact.replaceAll(',}', '}');
  const jwk = parseJson(json) as Entry['jwk'];
  if (jwk) return { data: json, jwk };
  const use = parseJson(`{${compact.match(USE)?.join() ?? ''}}`) as Entry['jwk'];
  if (use && !compact.includes('--BEGIN')) return { data: source, jwk: use };
  return { fault: 'The JWK is damaged: it is not valid JSON.' };
}

function readExactly(source: string): Entry | undefined {
  const jwk = parseJson(source) as Entry['jwk'];
  return jwk && { data: source, jwk };
}

/** Adds to `entries`, and returns the rest of the text. A loose search needs it normalised. */
export function takeJwks(text: string, how: 'exact' | 'loose', entries: Entry[]): string {
  const [token, read] = how === 'exact' ? [EXACT_TOKEN, readExactly] : [LOOSE_TOKEN, readLoosely];
  const locate = locator(text);
  const spans: Span[] = [];
  for (const { from, to, role, before, depth, names } of framesOf(text, token)) {
    const source = withoutCommentMarks(text.slice(from, to));
    if (!names.includes('kty') && source.includes('--BEGIN')) continue;
    // JSON.parse would keep only the last.
    const entry =
      names.indexOf('pub') === names.lastIndexOf('pub')
        ? read(source)
        : { fault: 'The JWK is damaged: it has "pub" twice.' };
    if (!entry) continue;
    entries.push({
      ...entry,
      line: locate(from).line,
      before,
      role,
      isNested: role === 'value' || depth > 2,
    });
    spans.push([from, to]);
  }
  return blank(text, spans);
}
