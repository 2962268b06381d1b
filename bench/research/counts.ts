// Runs a scheme's own algorithms, and counts what they reject.
import { type Algorithms, complete, type Keys } from '../../src/research/algorithms.js';
import { type Interval, rate, seedFor } from './report.js';

/** Makes keys. `kept` is the rate at which a secret passes, of the `checked` in a key that face a test. */
export function makeKeys(
  algorithms: Algorithms,
  count: number,
  checked: number,
): { keys: Keys[]; kept: Interval } {
  const runs = Array.from({ length: count }, (_, i) =>
    complete(algorithms.generateKeyPair(seedFor(algorithms.name, 'key', i))),
  );
  const rejected = runs.reduce((sum, run) => sum + run.rejected, 0);
  return {
    keys: runs.map(({ result }) => result),
    kept: rate(count * checked, count * checked + rejected),
  };
}

/** Signs at least `count` digests, as many with each key, and verifies every signature. */
export function signAll(algorithms: Algorithms, keys: Keys[], count: number) {
  const each = Math.ceil(count / keys.length);
  let [attempts, failures] = [0, 0];
  keys.forEach(({ publicKey, secretKey }, k) => {
    const [sign, verify] = [algorithms.signer(secretKey), algorithms.verifier(publicKey)];
    for (let i = 0; i < each; i++) {
      const hash = algorithms.startDigest();
      hash.update(seedFor('message', k, i));
      const digest = hash.digest();
      const { result, rejected } = complete(sign(digest, seedFor('random', k, i)));
      attempts += rejected + 1;
      if (!verify(result, digest)) failures++;
    }
  });
  return { signatures: each * keys.length, attempts, failures };
}
