// A hybrid call beside its two halves timed alone.
import { qteslaP1, qteslaP3, type Scheme } from 'qtesla';
import { type HybridScheme, qteslaP1Ed25519, qteslaP3Ed25519 } from 'qtesla/hybrid';
import type { Figure } from './figure.js';

type Task = () => Promise<unknown>;

const ROUNDS = 101;
const CALLS = 60;
const { subtle } = crypto;
const message = new Uint8Array(59);

/**
 * The first task's time over the sum of the others': the median of rounds in which they take turns.
 * The time of signing varies with the number of attempts, so a round has many calls.
 */
async function ratio(...tasks: Task[]): Promise<number> {
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const times = [];
    for (const task of tasks) {
      const start = performance.now();
      for (let i = 0; i < CALLS; i++) await task();
      times.push(performance.now() - start);
    }
    const [first = 0, ...others] = times;
    ratios.push(first / others.reduce((sum, time) => sum + time));
  }
  return ratios.sort((a, b) => a - b)[ROUNDS >> 1] as number;
}

async function prepare(scheme: Scheme | HybridScheme) {
  const { publicKey, secretKey } = await scheme.generateKeyPair();
  const [signer, verifier] = [await scheme.signer(secretKey), await scheme.verifier(publicKey)];
  return { signer, verifier, signature: await signer.sign(message) };
}

async function measureSet(plain: Scheme, hybrid: HybridScheme): Promise<Figure[]> {
  const [q, h] = [await prepare(plain), await prepare(hybrid)];
  const ed = (await subtle.generateKey('Ed25519', true, ['sign', 'verify'])) as CryptoKeyPair;
  const edSign = (key: CryptoKey) => subtle.sign('Ed25519', key, message);
  const edSignature = await edSign(ed.privateKey);
  const edVerify = (key: CryptoKey) => subtle.verify('Ed25519', key, edSignature, message);

  const withHalves: Record<string, Task[]> = {
    'prepared `sign`': [
      () => h.signer.sign(message),
      () => q.signer.sign(message),
      () => edSign(ed.privateKey),
    ],
    'prepared `verify`': [
      () => h.verifier.verify(h.signature, message),
      () => q.verifier.verify(q.signature, message),
      () => edVerify(ed.publicKey),
    ],
  };

  const figures: Figure[] = [];
  for (const [call, tasks] of Object.entries(withHalves)) {
    const what = `${hybrid.name}, ${call}, over its halves alone`;
    figures.push({ what, value: await ratio(...tasks), unit: '×' });
  }
  return figures;
}

export async function measure(): Promise<Figure[]> {
  return [
    ...(await measureSet(qteslaP1, qteslaP1Ed25519)),
    ...(await measureSet(qteslaP3, qteslaP3Ed25519)),
  ];
}
