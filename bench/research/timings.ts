// How long the built entry takes, called as an application calls it.
import { cpus } from 'node:os';
import {
  qteslaP3Tuned,
  ringTesla1,
  ringTesla2,
  tesla416,
  tesla768,
  teslaQ416,
  teslaSharp1,
  teslaSharp2,
} from 'qtesla/research';
import { type Report, type Scale, seedFor, table } from './report.js';

const MATRIX = { tesla416, tesla768, teslaQ416 };
const RING = { ringTesla1, ringTesla2, teslaSharp1, teslaSharp2, qteslaP3Tuned };

/** Runs a task `count` times. Gives its last result, and its mean milliseconds by the clock and of CPU. */
async function time<T>(count: number, task: (i: number) => Promise<T>): Promise<[T, string]> {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  let result = await task(0);
  for (let i = 1; i < count; i++) result = await task(i);
  const { user, system } = process.cpuUsage(usage);
  const mean = (ms: number): string =>
    (ms / count).toLocaleString('en', { maximumSignificantDigits: 2 });
  return [result, `${mean(performance.now() - start)} (${mean((user + system) / 1000)})`];
}

export async function timings(scale: Scale): Promise<Report> {
  const rows: string[][] = [];
  for (const [schemes, keys, signatures] of [
    [MATRIX, 1, 10],
    [RING, scale(20), 20 + scale(180)],
  ] as const) {
    for (const [name, { generateKeyPair, sign, verify }] of Object.entries(schemes)) {
      const [pair, keyTime] = await time(keys, (i) => generateKeyPair({ seed: seedFor(name, i) }));
      const [signature, signTime] = await time(signatures, (i) =>
        sign(`${signatures - i}`, pair.secretKey, { random: seedFor(name, i) }),
      );
      const [valid, verifyTime] = await time(signatures, () =>
        verify(signature, '1', pair.publicKey),
      );
      if (!valid) throw new Error(`An honest signature of ${name} did not verify.`);
      rows.push([`\`${name}\``, keyTime, signTime, verifyTime]);
    }
  }
  const caption = `Node ${process.versions.node} on ${cpus()[0]?.model.trim()}. Means with no warm-up; CPU time in brackets.`;
  return {
    text: `${caption}\n\n${table(['Milliseconds', 'Key pair', 'Sign', 'Verify'], ...rows)}`,
  };
}
