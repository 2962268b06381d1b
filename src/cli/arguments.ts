// Reads a command's arguments. No message repeats a stray value, which could be a passphrase.
import { parseArgs } from 'node:util';
import { isEntry, isGarbled } from './files/names.js';
import { expandWildcards } from './files/wildcards.js';
import type { Status } from './status.js';

export class UsageError extends Error {}

export interface Option {
  /** The name of its argument in the help. An option without one is a flag. */
  readonly value?: string;
  readonly help: string;
  readonly repeats?: true;
  /** The options that it can't go with. */
  readonly excludes?: readonly string[];
  /** An option that it has no meaning without. */
  readonly needs?: string;
}

export interface Command {
  readonly name: string;
  readonly usage: string;
  /** For a command that has --manifest. */
  readonly manifestUsage?: string;
  readonly summary: string;
  readonly options: Readonly<Record<string, Option>>;
  /** With --manifest, the command itself checks for too few. */
  readonly files: 'none' | 'at most one' | 'some';
  readonly examples: readonly string[];
  run(args: Arguments): Promise<Status>;
}

export interface Arguments {
  readonly files: readonly string[];
  readonly flags: ReadonlySet<string>;
  optional(option: string): string | undefined;
  required(option: string): string;
  /** The values of a required option that repeats. */
  all(option: string): readonly string[];
}

function unknownOption({ name, options }: Command, option: string): UsageError {
  if (option.startsWith('--pass') && option !== '--passphrase-file') {
    return new UsageError(
      'a passphrase is never an argument, where other users could see it. ' +
        'Type it at the prompt, set QTESLA_PASSPHRASE, or use --passphrase-file',
    );
  }
  const known = Object.keys(options).map((known) => `--${known}`);
  return new UsageError(`unknown option ${option}; ${name} takes ${known.join(', ') || 'none'}`);
}

function checkFiles(
  { name, usage, files: wanted }: Command,
  files: readonly string[],
  hasManifest: boolean,
): void {
  let problem: string | undefined;
  if (wanted === 'some' && files.length === 0 && !hasManifest)
    problem = 'needs a FILE, or - for standard input';
  else if (wanted === 'none' && files.length > 0) problem = 'takes only options';
  else if (wanted === 'at most one' && files.length > 1) problem = 'takes one file at most';
  else if (files.includes('')) problem = 'was given an empty file name';
  else if (files.length > 1 && files.includes('-') && isEntry('-'))
    problem = "can't tell standard input from the file named -. Use ./* or /dev/stdin";
  if (problem) throw new UsageError(`${name} ${problem}: qtesla ${name} ${usage}`);
}

function checkOptionsAgree({ options }: Command, given: readonly string[]): void {
  for (const name of given) {
    const { excludes, needs } = options[name] ?? {};
    const rival = excludes?.find((other) => given.includes(other));
    if (rival) throw new UsageError(`--${name} can't go with --${rival}`);
    if (needs && !given.includes(needs))
      throw new UsageError(`--${name} goes only with --${needs}`);
  }
}

/** A wildcard gives a file's name as it is, so whoever named the file would choose the option. */
export function refuseOptionsThatAreFiles(words: readonly string[]): void {
  const end = words.indexOf('--');
  // A wildcard gives each name once, so the first of two -- is the user's own.
  const options = end < 0 ? words : words.slice(0, words.lastIndexOf('--') > end ? end : end + 1);
  for (const word of options.filter((option) => /^-./s.test(option))) {
    if (isEntry(word)) {
      throw new UsageError(
        `${word} is both an option and the name of a file. Use ./* in place of *, ` +
          'or put -- before the files. If the option is meant, rename that file',
      );
    }
    if (isGarbled(word)) {
      throw new UsageError(
        `argument ${words.indexOf(word) + 1} is not UTF-8, and starts with a dash. ` +
          'If it came from a wildcard, use ./* or put -- before the files',
      );
    }
  }
}

function tokenize({ options }: Command, args: string[]) {
  const withValues = Object.keys(options).filter((name) => options[name]?.value);
  const types = Object.fromEntries(withValues.map((name) => [name, { type: 'string' } as const]));
  // Not strict, because Node's own messages quote values.
  return parseArgs({ args, options: types, strict: false, tokens: true }).tokens;
}

export function parse(command: Command, args: string[]): Arguments {
  const words: string[] = [];
  const flags = new Set<string>();
  const values = new Map<string, string[]>();

  for (const token of tokenize(command, args)) {
    if (token.kind === 'positional') words.push(token.value);
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    if (rawName === '--help' || rawName === '-h') {
      flags.add('help');
    } else if (!Object.hasOwn(command.options, name)) {
      throw unknownOption(command, rawName);
    } else if (!command.options[name]?.value) {
      if (value !== undefined) throw new UsageError(`${rawName} takes no value`);
      flags.add(name);
    } else {
      if (!value || (!inlineValue && /^-./.test(value))) {
        throw new UsageError(`${rawName} needs a value: ${rawName} ${command.options[name].value}`);
      }
      if (isGarbled(value)) throw new UsageError(`the value of ${rawName} is not UTF-8`);
      const earlier = values.get(name) ?? [];
      if (earlier.length > 0 && !command.options[name].repeats) {
        throw new UsageError(`${rawName} was given twice`);
      }
      values.set(name, [...earlier, value]);
    }
  }
  const files = process.platform === 'win32' ? words.flatMap(expandWildcards) : words;
  if (!flags.has('help')) {
    checkFiles(command, files, values.has('manifest'));
    checkOptionsAgree(command, [...flags, ...values.keys()]);
  }

  const missing = (option: string): never => {
    const { name, usage } = command;
    throw new UsageError(`${name} needs --${option}: qtesla ${name} ${usage}`);
  };
  return {
    files,
    flags,
    optional: (option) => values.get(option)?.[0],
    required: (option) => values.get(option)?.[0] ?? missing(option),
    all: (option) => values.get(option) ?? missing(option),
  };
}

/** Bytes that are not UTF-8 all arrive as U+FFFD, so different texts would pass for one. */
export function textOption(args: Arguments, option: string): string | undefined {
  const text = args.optional(option);
  if (!text?.includes('\ufffd')) return text;
  throw new UsageError(`--${option} is not UTF-8, or holds U+FFFD, the mark of a lost character`);
}

export function contextOption(args: Arguments, limit = 255): string | undefined {
  const context = textOption(args, 'context');
  const length = Buffer.byteLength(context ?? '');
  if (length > limit)
    throw new UsageError(`--context may have at most ${limit} bytes; got ${length}`);
  return context;
}
