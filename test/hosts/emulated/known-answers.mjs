// Run by a Node under an emulator, in a folder that holds a copy of the package. The arguments
// are the back end, and the most rounds of the accumulated digests.
import { createRequire } from 'node:module';
import { accumulated, storedCases } from '../../support/known-answers.js';
import { accumulatedDigests, nistFileHash } from '../../support/nist.js';

const { qteslaP1, qteslaP3 } = createRequire(import.meta.url)(process.cwd());
const [backend = 'auto', rounds = 1000] = process.argv.slice(2);
const checkpoints = [1, 100, 1000].filter((count) => count <= Number(rounds));
const results = [];
for (const set of [qteslaP1, qteslaP3]) {
  const scheme = set.with({ backend });
  results.push({
    set: scheme.name,
    backend: (await scheme.backend()).name,
    nist: await nistFileHash(scheme),
    digests: await accumulatedDigests(scheme, accumulated.label, checkpoints),
    ...(await storedCases(scheme)),
  });
}
console.log(JSON.stringify(results));
