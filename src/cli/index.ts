#!/usr/bin/env node
// The qtesla command. Only an invalid signature, or a file unlike its manifest, ends it with status 1.
import { createRequire } from 'node:module';
import { type Command, parse, refuseOptionsThatAreFiles, UsageError } from './arguments.js';
import { convert } from './commands/convert.js';
import { info } from './commands/info.js';
import { keygen } from './commands/keygen.js';
import { passwd } from './commands/passwd.js';
import { pubkey } from './commands/pubkey.js';
import { sign } from './commands/sign.js';
import { verify } from './commands/verify.js';
import { commandHelp, overview } from './help.js';
import { Status } from './status.js';
import { refuseStrayKeys } from './stray-keys.js';
import { handleInterrupts } from './terminal/interrupt.js';
import { complain, OutputError, print, writeOut } from './terminal/output.js';

const COMMANDS = [keygen, sign, verify, pubkey, info, passwd, convert];

function findCommand(name: string): Command {
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (command) return command;
  const names = COMMANDS.map((candidate) => candidate.name).join(', ');
  // An option's value could be a passphrase, so it isn't repeated.
  const problem = name.startsWith('-') ? 'a command must come first' : `unknown command '${name}'`;
  throw new UsageError(`${problem}; the commands are ${names}`);
}

async function main(words: string[]): Promise<Status> {
  refuseStrayKeys();
  refuseOptionsThatAreFiles(words);
  const [first, ...rest] = words;
  if (first === undefined) {
    process.stderr.write(overview(COMMANDS));
    return Status.trouble;
  }
  if (['--version', '-V', '-v'].includes(first)) {
    // Relative to dist/node/cli.js.
    await print(createRequire(import.meta.url)('../../package.json').version);
    return Status.done;
  }
  if (['--help', '-h', 'help'].includes(first)) {
    await writeOut(rest[0] ? commandHelp(findCommand(rest[0])) : overview(COMMANDS));
    return Status.done;
  }
  const command = findCommand(first);
  const args = parse(command, rest);
  if (!args.flags.has('help')) return command.run(args);
  await writeOut(commandHelp(command));
  return Status.done;
}

function fail(error: unknown): Status {
  // A pipe that its reader closed early, as head does, needs no message.
  if (!(error instanceof OutputError && error.readerLeft)) complain(error);
  if (error instanceof UsageError) process.stderr.write("Try 'qtesla --help'.\n");
  return Status.trouble;
}

// Left to itself, Node ends with status 1 on each of these.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});
process.on('uncaughtException', (error) => process.exit(fail(error)));

handleInterrupts();
// The status if Node runs out of work and exits before main has settled.
process.exitCode = Status.trouble;
main(process.argv.slice(2))
  .catch(fail)
  .then((status) => {
    process.exitCode = status;
  });
