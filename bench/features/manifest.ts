// qtesla/manifest in Node: a large file beside sha512sum, and many paths.
// The large file is sparse, so no disk is measured.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { qteslaP1 } from 'qtesla';
import { signManifest, verifyManifest } from 'qtesla/manifest';
import type { Figure } from './figure.js';

const ROUNDS = 3;

/** In a process of its own, whose peak of memory is its own too. It prints that and the time. */
const CHECK_FILE = `
  import { createReadStream } from 'node:fs';
  import { qteslaP1 } from 'qtesla';
  import { signManifest, verifyManifest } from 'qtesla/manifest';
  const signer = await qteslaP1.signer((await qteslaP1.generateKeyPair()).secretKey);
  const { manifest, signature } = await signManifest([['a', createReadStream(process.argv[1])]], signer);
  const release = await verifyManifest(manifest, signature, await qteslaP1.verifier(signer.publicKey));
  const start = performance.now();
  await release.verifyFile('a', createReadStream(process.argv[1]));
  console.log(JSON.stringify({ time: performance.now() - start, peak: process.resourceUsage().maxRSS }));`;

async function time(work: () => unknown, repeats = 1): Promise<number> {
  const start = performance.now();
  for (let i = 0; i < repeats; i++) await work();
  return (performance.now() - start) / repeats;
}

async function largeFile(file: string, bytes: number): Promise<Figure[]> {
  function check(size: number): { time: number; peak: number } {
    truncateSync(file, size);
    const args = ['--input-type=module', '-e', CHECK_FILE, file];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
  }
  writeFileSync(file, '');
  const small = check(bytes / 10);
  let [ours, theirs, peak] = [Infinity, Infinity, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const large = check(bytes);
    [ours, peak] = [Math.min(ours, large.time), Math.max(peak, large.peak)];
    theirs = Math.min(theirs, await time(() => execFileSync('sha512sum', [file])));
  }
  return [
    { what: "`verifyFile`'s speed in Node, over sha512sum's", value: theirs / ours, unit: '×' },
    {
      what: "That process's peak memory for 1 GB, over 100 MB",
      value: peak / small.peak,
      unit: '×',
    },
  ];
}

async function manyPaths(count: number): Promise<Figure[]> {
  const signer = await qteslaP1.signer((await qteslaP1.generateKeyPair()).secretKey);
  const verifier = await qteslaP1.verifier(signer.publicKey);
  async function jobs(length: number) {
    const files = Array.from({ length }, (_, i) => [`lib/${i % 97}/${i}.js`, `${i}`] as const);
    const sign = () => signManifest(files, signer);
    const { manifest, signature } = await sign();
    return {
      signManifest: sign,
      verifyManifest: () => verifyManifest(manifest, signature, verifier),
    };
  }
  const [few, many] = [await jobs(count / 10), await jobs(count)];
  const figures: Figure[] = [];
  for (const name of ['signManifest', 'verifyManifest'] as const) {
    let [short, long] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      // Ten times, so that both pay for as much garbage.
      short = Math.min(short, await time(few[name], 10));
      long = Math.min(long, await time(many[name]));
    }
    figures.push({
      what: `\`${name}\` of 100,000 paths, over 10,000`,
      value: long / short,
      unit: '×',
    });
  }
  return figures;
}

export async function measure(bytes = 1e9, paths = 100_000): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'qtesla-bench-'));
  try {
    return [...(await largeFile(join(folder, 'large'), bytes)), ...(await manyPaths(paths))];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
