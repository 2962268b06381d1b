// Making errors, and the words that they use for a caller's values. No message holds a secret.
// The class has a file of its own so that the build can give every entry the same one.
import { QteslaError } from './qtesla-error.js';

export { QteslaError };

export function invalidArgument(message: string): QteslaError {
  return new QteslaError('ERR_INVALID_ARGUMENT', message);
}

export function reasonOf(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error);
}

/** The same without any advice on what function to call. `invalidKey` of keys/key.ts marks that. */
export function shellReasonOf(error: unknown): string {
  const { diagnosis, shellAdvice }: Record<string, string> = Object(error);
  return diagnosis ? diagnosis + shellAdvice : reasonOf(error);
}

/** The built-in class of a value, such as `Object`, `Blob` or `Promise`. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

/** A value's type in words. Never its content, which could be a key. */
export function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  // An object can give itself any class name.
  const name = typeof value === 'object' ? classOf(value).replace(/\W/g, '') : typeof value;
  const type = name.length > 30 ? 'Object' : name;
  if (type === 'Promise') return 'a Promise (is an await missing?)';
  return `${/^[AEIO]/i.test(type) ? 'an' : 'a'} ${type === 'Object' ? 'object' : type}`;
}

export function wrongType(name: string, expected: string, value: unknown, hint = ''): QteslaError {
  return invalidArgument(`${name} must be ${expected}; got ${describe(value)}.${hint}`);
}

/** A caller's word in quotes, or undefined if it is no short, plain word: it could be a key. */
export function quote(word: unknown): string | undefined {
  return typeof word === 'string' && /^[\w#-]{0,24}$/.test(word) ? `'${word}'` : undefined;
}
