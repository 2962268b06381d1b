// A JWT's claims (RFC 7519). The checks are jose's, and come in its order.
import { classOf, describe, invalidArgument, QteslaError, wrongType } from '../errors.js';
import { checkOptions } from '../internal/index.js';
import { readString, readStrings } from './arguments.js';
import { readDuration } from './duration.js';
import { shown } from './errors.js';
import { copyAsJson, type Members } from './json.js';
import type { ProtectedHeader } from './types.js';

const TIMES = ['iat', 'nbf', 'exp'] as const;

const inSeconds = (milliseconds: number): number => Math.floor(milliseconds / 1000);

/** As milliseconds, the years 2001 to 2103. As seconds, over 30,000 years from now. */
const looksLikeMilliseconds = (time: number): boolean => time >= 1e12 && time <= 4.2e12;

/** The caller's claims, with `iat` unless they have one, and `exp` if `expiresIn` is given. */
export function issueClaims(given: unknown, expiresIn: unknown): Members {
  const claims = copyAsJson(given, 'claims');
  for (const name of TIMES) {
    const time = claims[name];
    if (time === undefined) continue;
    if (typeof time !== 'number') {
      throw wrongType(`claims.${name}`, 'a number of seconds since 1970', (given as Members)[name]);
    }
    if (looksLikeMilliseconds(time)) {
      throw invalidArgument(
        `claims.${name} must be in seconds since 1970, but ${time} looks like milliseconds. Divide it by 1000.`,
      );
    }
  }
  claims.iat ??= inSeconds(Date.now());
  const lifetime = readDuration(expiresIn, 'options.expiresIn', -Infinity);
  if (lifetime === undefined) return claims;
  if (claims.exp !== undefined) {
    throw invalidArgument('claims.exp and options.expiresIn both set the expiry. Give only one.');
  }
  const exp = (claims.iat as number) + lifetime;
  if (looksLikeMilliseconds(exp)) {
    throw invalidArgument(
      `options.expiresIn must be a duration in seconds, but ${lifetime} looks like a date in milliseconds.`,
    );
  }
  return { ...claims, exp };
}

type Expected = ReturnType<typeof readExpected>;

const OPTIONS = [
  'issuer',
  'audience',
  'subject',
  'typ',
  'requiredClaims',
  'maxTokenAge',
  'clockTolerance',
  'currentDate',
];

function readOneOrMore(value: unknown, name: string): string[] | undefined {
  if (typeof value === 'string') return [value];
  if (value === undefined || Array.isArray(value)) return readStrings(value, name);
  throw wrongType(name, 'a string or an array of strings', value);
}

function readDate(date: unknown, name: string): number | undefined {
  if (date === undefined) return undefined;
  if (classOf(date) !== 'Date') throw wrongType(name, 'a Date', date);
  const seconds = inSeconds((date as Date).getTime());
  if (Number.isNaN(seconds)) throw invalidArgument(`${name} is an invalid Date.`);
  return seconds;
}

/** The options of `verifyJwt`, checked. Times are in seconds. */
export function readExpected(options: unknown) {
  const members = checkOptions(options, OPTIONS);
  return {
    issuers: readOneOrMore(members.issuer, 'options.issuer'),
    audiences: readOneOrMore(members.audience, 'options.audience'),
    subject: readString(members.subject, 'options.subject'),
    typ: readString(members.typ, 'options.typ'),
    required: readStrings(members.requiredClaims, 'options.requiredClaims') ?? [],
    maxAge: readDuration(members.maxTokenAge, 'options.maxTokenAge'),
    tolerance: readDuration(members.clockTolerance, 'options.clockTolerance') ?? 0,
    now: readDate(members.currentDate, 'options.currentDate'),
  };
}

const badClaim = (name: string, fault: string): QteslaError =>
  new QteslaError('ERR_TOKEN_CLAIM', `The token's ${shown(name)} ${fault}.`);

const expired = (reason: string): QteslaError =>
  new QteslaError('ERR_TOKEN_EXPIRED', `The token has expired: ${reason}.`);

/** RFC 7515, section 4.1.9: a `typ` with no slash is short for one under application/. */
const mediaType = (typ: string): string =>
  (typ.includes('/') ? typ : `application/${typ}`).toLowerCase();

function checkPresent(claims: Members, name: string): void {
  if (!Object.hasOwn(claims, name)) throw badClaim(name, 'claim is missing');
}

function checkAmong(claims: Members, name: string, accepted: unknown[], option: string): void {
  checkPresent(claims, name);
  const value = claims[name];
  const offered = name === 'aud' && Array.isArray(value) ? value : [value];
  if (offered.some((one) => accepted.includes(one))) return;
  throw badClaim(name, `claim is ${shown(value)}, which options.${option} does not accept`);
}

/** JSON has no infinity, but 1e999 is read as one. */
function timeOf(claims: Members, name: (typeof TIMES)[number]): number | undefined {
  const time = claims[name];
  if (time === undefined || Number.isFinite(time)) return time as number | undefined;
  const got = typeof time === 'number' ? time : describe(time);
  throw badClaim(name, `claim must be a number of seconds; got ${got}`);
}

function checkTimes(claims: Members, expected: Expected): void {
  const { maxAge, tolerance, now = inSeconds(Date.now()) } = expected;
  if (maxAge !== undefined) checkPresent(claims, 'iat');
  const iat = timeOf(claims, 'iat');
  const nbf = timeOf(claims, 'nbf');
  if (nbf !== undefined && nbf > now + tolerance) {
    throw badClaim('nbf', `claim says that it is not valid for another ${nbf - now} s`);
  }
  const exp = timeOf(claims, 'exp');
  if (exp !== undefined && exp <= now - tolerance) throw expired(`"exp" was ${now - exp} s ago`);
  if (maxAge === undefined) return;
  const age = now - (iat as number);
  if (age - tolerance > maxAge) {
    throw expired(`"iat" was ${age} s ago, and options.maxTokenAge is ${maxAge} s`);
  }
  if (age < -tolerance) throw badClaim('iat', `claim is ${-age} s in the future`);
}

export function checkClaims(claims: Members, { typ }: ProtectedHeader, expected: Expected): void {
  if (expected.typ !== undefined) {
    if (typeof typ !== 'string' || mediaType(typ) !== mediaType(expected.typ)) {
      throw badClaim('typ', `header is ${shown(typ)}, which options.typ does not accept`);
    }
  }
  const { required, issuers, subject, audiences } = expected;
  for (const name of required) checkPresent(claims, name);
  if (issuers) checkAmong(claims, 'iss', issuers, 'issuer');
  if (subject !== undefined) checkAmong(claims, 'sub', [subject], 'subject');
  if (audiences) checkAmong(claims, 'aud', audiences, 'audience');
  checkTimes(claims, expected);
}
