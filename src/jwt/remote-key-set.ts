// Follows the key set at a URL: when to fetch it, and which answer serves.
import { QteslaError } from '../errors.js';
import { checkOptions } from '../internal/index.js';
import { DownloadError, download, readSource } from './download.js';
import { readMilliseconds } from './duration.js';
import { CAN_SHARE_FETCH } from './fetch-rules.js';
import { KeyRing, readSchemes } from './key-ring.js';
import type { ProtectedHeader, RemoteKeySet, RemoteKeySetOptions, TokenVerifier } from './types.js';
import type { UrlLike } from './web-types.js';

const OPTIONS = [
  'schemes',
  'cacheMaxAge',
  'cooldownDuration',
  'timeoutDuration',
  'headers',
  'fetch',
];

const RETRY_MS = 1000;
const POLL_MS = 10;

/** Gives the milliseconds since it was started. */
type Stopwatch = () => number;

/** Takes the faster clock: the date can be set back, and the other stops while a machine sleeps. */
function stopwatch(): Stopwatch {
  const [date, steady] = [Date.now(), performance.now()];
  return () => Math.max(Date.now() - date, performance.now() - steady);
}

interface Attempt {
  sinceStart: Stopwatch;
  /** Resolves once there is an outcome. */
  over?: Promise<void>;
  outcome?: 'fetched' | QteslaError;
}

function unavailable({ origin, pathname }: URL, cause: unknown): QteslaError {
  // Another's message may quote the URL's query.
  const isOurs = cause instanceof DownloadError || cause instanceof QteslaError;
  const reason = isOurs ? cause.message : "The request failed; see this error's cause.";
  const message = `The key set at ${origin}${pathname} is unavailable. ${reason}`;
  return new QteslaError('ERR_KEY_SET_UNAVAILABLE', message, { cause });
}

/**
 * Follows the JWK Set at a URL, for the `keys` of `verifyJwt` and `verifyJws`. Make one and keep it.
 * It fetches at its first use, when the set is older than `cacheMaxAge`, and when no key fits a
 * token and `cooldownDuration` has passed. It reads the set as {@link createKeySet} does.
 *
 * @param url Must answer with 200, not a redirect. Over `http:`, anyone on the path can forge tokens.
 * @throws `ERR_INVALID_ARGUMENT`, at once, for a bad URL or option.
 * @throws `ERR_KEY_SET_UNAVAILABLE`, when it is used, if no usable set can be had. That is a 503.
 * @example
 * const keys = createRemoteKeySet('https://login.example/.well-known/jwks.json');
 * const { payload } = await verifyJwt(token, keys, { audience: 'shop' });
 */
export function createRemoteKeySet(
  url: string | UrlLike,
  options?: RemoteKeySetOptions,
): RemoteKeySet {
  const members = checkOptions(options, OPTIONS);
  const source = readSource(url, members);
  const schemes = readSchemes(members.schemes);
  const maxAge = readMilliseconds(members.cacheMaxAge, 'options.cacheMaxAge') ?? 600_000;
  const cooldown = readMilliseconds(members.cooldownDuration, 'options.cooldownDuration') ?? 30_000;

  let attempts = 0;
  let latest: Attempt | undefined;
  /** The answer to the latest request that has had a good one. */
  let held: { ring: KeyRing; age: Stopwatch; number: number } | undefined;
  /** Set if the last attempt to end has failed. */
  let failure: { error: QteslaError; age: Stopwatch } | undefined;

  const usableRing = () => (held && held.age() < maxAge ? held.ring : undefined);
  const sinceLatest = () => latest?.sinceStart() ?? Infinity;
  const mayRetry = () => !failure || Math.min(failure.age(), sinceLatest()) >= RETRY_MS;

  async function run(attempt: Attempt): Promise<void> {
    const number = ++attempts;
    try {
      const jwks = await download(source);
      const ring = new KeyRing(jwks, schemes, held?.ring);
      if (!held || held.number < number) held = { ring, age: stopwatch(), number };
      failure = undefined;
      attempt.outcome = 'fetched';
    } catch (cause) {
      failure = { error: unavailable(source.url, cause), age: stopwatch() };
      attempt.outcome = failure.error;
    }
  }

  async function fetchNow(): Promise<Attempt['outcome']> {
    const attempt: Attempt = { sinceStart: stopwatch() };
    latest = attempt;
    attempt.over = run(attempt);
    await attempt.over;
    return attempt.outcome;
  }

  /** Waits for the fetch under way or, if one is due, for a new one. Gives nothing if neither. */
  async function update(isDue: boolean): Promise<Attempt['outcome']> {
    const underWay = latest?.outcome ? undefined : latest;
    if (underWay && CAN_SHARE_FETCH) await underWay.over;
    else if (isDue) return fetchNow();
    // On workerd, watch another request's fetch by this one's timer. It may never end.
    while (underWay && !underWay.outcome && underWay.sinceStart() < source.timeout) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    return underWay?.outcome;
  }

  /** `before` is a usable set that lacks the key. */
  async function findAfterUpdate(header: ProtectedHeader, before?: KeyRing) {
    const outcome = await update(before ? sinceLatest() >= cooldown : mayRetry());
    // A set serves those who waited for it, however short its life.
    const ring = outcome === 'fetched' ? held?.ring : usableRing();
    if (ring && ring !== before) return ring.find(header);
    // The token is at fault, unless a fetch that could have brought its key has just failed.
    if (before && !outcome) return before.find(header);
    const error = outcome instanceof QteslaError ? outcome : failure?.error;
    throw error ?? unavailable(source.url, new DownloadError('Its fetch did not end in time.'));
  }

  async function lookUp(header: ProtectedHeader): Promise<TokenVerifier> {
    const ring = usableRing();
    try {
      if (ring) return ring.find(header);
    } catch (error) {
      if (!ring?.lacks(header)) throw error;
    }
    return findAfterUpdate(header, ring);
  }

  async function reload(): Promise<void> {
    const outcome = await fetchNow();
    if (outcome !== 'fetched') throw outcome;
  }

  return Object.assign(lookUp, { reload });
}
