// Finds a list's JWKs by their braces, so that each has a line, and damage to one hides no other.
import { parseJson } from '../jwk.js';
import { type Entry, type Find, lineBefore, withoutCommentMarks } from './entry.js';

/** An object or array. */
interface Frame {
  from: number;
  isArray: boolean;
  /** Whether its elements are a set's members. */
  isSet: boolean;
  /** Of its own members. */
  names: string[];
  /** Here `before` has what leads up to the frames round it, too. */
  place: Pick<Entry, 'before' | 'role' | 'isNested'>;
}

/** Outside JSON, quotes and most brackets are prose. This starts an object or array. */
const OPENING = /\{(?=[\s#>]*(?:"[^"\n]{0,200}"|\w+)\s*:)|\[(?=[\s#]*["{])/g;
/** A bracket, or a string with the colon that makes it a name. */
const EXACT_TOKEN = /[{}[\]]|"[^"\\\n]*(?:\\.[^"\\\n]*)*(?:"(?:\s*:)?)?/g;
const LOOSE_TOKEN = /[{}[\]]|"\w+"\s*:/g;
const MAX_DEPTH = 64;

function isJwk({ names, place }: Frame): boolean {
  const count = ['alg', 'pub', 'priv'].filter((name) => names.includes(name)).length;
  return names.includes('kty') || count > (place.role === 'member' ? 0 : 1);
}

/** The outermost objects that are JWKs. */
function framesOf(text: string, token: RegExp): (Frame & { to: number })[] {
  const open: Frame[] = [];
  const found: (Frame & { to: number })[] = [];
  for (let at = 0; open.length < MAX_DEPTH; ) {
    const parent = open.at(-1);
    const pattern = parent ? token : OPENING;
    pattern.lastIndex = at;
    const mark = pattern.exec(text)?.[0];
    if (!mark) break;
    const gap = text.slice(at, pattern.lastIndex - 1);
    at = pattern.lastIndex;
    if (!parent || mark === '{' || mark === '[') {
      const isArray = mark === '[';
      const isSet = isArray && (!parent || parent.names.at(-1) === 'keys');
      const role = parent && (parent.isSet ? 'member' : 'value');
      const before = (parent?.place.before ?? '') + lineBefore(gap, gap.length);
      const place = { before, role, isNested: role === 'value' || open.length > 2 } as const;
      open.push({ from: at - 1, isArray, isSet, names: [], place });
    } else if (mark === (parent.isArray ? ']' : '}')) {
      open.pop();
      if (parent.isArray || !isJwk(parent)) continue;
      while ((found.at(-1)?.from ?? -1) > parent.from) found.pop();
      found.push({ ...parent, to: at });
    } else if (mark.endsWith(':')) parent.names.push(mark.slice(1, mark.lastIndexOf('"')));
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

/** The exact search takes only real JSON. The loose one takes the rest, from normalised text. */
export function* findJwks(text: string, how: 'exact' | 'loose'): Generator<Find> {
  const token = how === 'exact' ? EXACT_TOKEN : LOOSE_TOKEN;
  for (const { from, to, names, place } of framesOf(text, token)) {
    const data = withoutCommentMarks(text.slice(from, to));
    if (!names.includes('kty') && data.includes('--BEGIN')) continue;
    const jwk = parseJson(data) as Entry['jwk'];
    // JSON.parse keeps only the last.
    if (names.indexOf('pub') !== names.lastIndexOf('pub')) {
      yield [from, to, { ...place, fault: 'The JWK is damaged: it has "pub" twice.' }];
    } else if (how === 'loose') yield [from, to, { ...place, ...readLoosely(data) }];
    else if (jwk) yield [from, to, { ...place, data, jwk }];
  }
}
