import type { Command } from './arguments.js';

const CONVENTIONS = [
  'A file named - is standard input or output.',
  'A passphrase comes from --passphrase-file, QTESLA_PASSPHRASE, or else a prompt.',
  'Exit status: 0 done or valid, 1 an invalid signature or a file unlike its manifest, 2 anything else.',
];

const OPTION_WIDTH = 26;

const indent = (line: string): string => `  ${line}`;

function page(...paragraphs: (readonly string[])[]): string {
  return `${paragraphs.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function usagesOf({ usage, manifestUsage }: Command): string[] {
  return manifestUsage ? [usage, manifestUsage] : [usage];
}

export function overview(commands: readonly Command[]): string {
  const usages = commands.flatMap((command) =>
    usagesOf(command).map((usage) => `qtesla ${command.name.padEnd(7)} ${usage}`),
  );
  return page(
    ['Sign and verify files with qTESLA, a post-quantum signature scheme.'],
    ['Usage:', ...[...usages, 'qtesla COMMAND --help', 'qtesla --version'].map(indent)],
    ['Examples:', ...commands.flatMap(({ examples }) => examples.slice(0, 1)).map(indent)],
    CONVENTIONS,
  );
}

export function commandHelp(command: Command): string {
  const { name, summary, options, examples } = command;
  const rows = Object.entries(options).map(
    ([option, { value = '', help }]) => `--${option} ${value}`.padEnd(OPTION_WIDTH) + help,
  );
  return page(
    usagesOf(command).map((usage, i) => `${i ? '   or' : 'Usage'}: qtesla ${name} ${usage}`),
    [summary],
    ['Options:', ...[...rows, `${'--help'.padEnd(OPTION_WIDTH)}show this text`].map(indent)],
    ['Examples:', ...examples.map(indent)],
    CONVENTIONS,
  );
}
