// What the suite's report should say.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { BACKENDS, obstacles } from '../../../support/backends.js';

const { CHECK_NAMES } = createRequire(import.meta.url)(join(inject('suite'), 'suite.cjs'));

/** The best back end that this machine has under Node. */
export const BEST = BACKENDS.find((name) => !obstacles[name]);

const noEd25519 = /hybrid needs Ed25519 from crypto\.subtle.*set globalThis\.crypto/;
export const WITHOUT_SUBTLE = {
  hybrid: noEd25519,
  hybridVerify: noEd25519,
  subtleMethods: /needs the platform's crypto\.subtle\.digest/,
  subtleWrap: /needs the platform's crypto\.subtle\.importKey/,
  manifests: /fingerprint needs crypto\.subtle/,
  passphrase: /needs crypto\.subtle.*set globalThis\.crypto/,
};

const noRandomness = /need crypto\.getRandomValues.*Set globalThis\.crypto/;
export const WITHOUT_CRYPTO = {
  ...WITHOUT_SUBTLE,
  freshKeys: noRandomness,
  subtleSign: noRandomness,
};

/**
 * Expects both sets to have passed every check on `backend`. `refused` has the errors of the checks
 * that the platform lacks the means for, and `because` matches why a better back end was skipped.
 */
export function expectPassed(json, backend, { threads = 2, refused = {}, because } = {}) {
  const reports = JSON.parse(json);
  expect(reports).toHaveLength(2);
  for (const { checks, skipped, ...chosen } of reports) {
    const outcome = (name) => (refused[name] ? expect.stringMatching(refused[name]) : 'passed');
    expect(checks).toEqual(Object.fromEntries(CHECK_NAMES.map((name) => [name, outcome(name)])));
    const reasons = skipped.map(({ reason }) => reason).join('\n');
    expect(chosen, reasons).toEqual({ name: backend, threads });
    if (because) expect(reasons).toMatch(because);
  }
}
