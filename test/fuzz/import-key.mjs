// The target on importKey, which bridge.c drives. V8's block coverage guides the search. Anything
// thrown here ends the process, and so is a finding.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { appendFileSync, readSync, writeSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expand, PASSPHRASE } from './template.mjs';

const CHANNEL = 3;
const COUNTERS = 2 ** 16;

const inspector = new Session();
inspector.connect();
await inspector.post('Profiler.enable');
await inspector.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

const entry = (name) => pathToFileURL(join(process.env.FUZZ_PACKAGE, 'dist/node', name)).href;
const { QteslaError, qteslaP1, qteslaP3 } = await import(entry('index.js'));
const { exportKey, importKey } = await import(entry('keys.js'));

// A file may ask for ten million rounds, which would look like a hang.
const { subtle } = globalThis.crypto;
const deriveKey = subtle.deriveKey.bind(subtle);
subtle.deriveKey = (how, ...rest) =>
  deriveKey({ ...how, iterations: Math.min(how.iterations, 100) }, ...rest);

const keys = [];
for (const scheme of [qteslaP1, qteslaP3]) {
  const { publicKey, secretKey } = await scheme.generateKeyPair({ seed: new Uint8Array(32) });
  const outOfRange = publicKey.slice().fill(0xff, 100, 108);
  keys.push(publicKey, secretKey, secretKey.subarray(0, -scheme.lengths.digest), outOfRange);
}

function asObject(bytes) {
  try {
    return { ...JSON.parse(bytes.toString()) };
  } catch {
    return bytes;
  }
}

const FORMS = [(bytes) => bytes, (bytes) => bytes.toString(), (bytes) => bytes.toString('latin1'), asObject];
const PASSPHRASES = [PASSPHRASE, PASSPHRASE, 'wrong', undefined];

/** Resolves to the key, or to undefined if it was refused as documented. */
async function tryImport([options = 0, ...template]) {
  const bytes = expand(template, keys);
  const before = Buffer.from(bytes);
  const passphrase = PASSPHRASES[(options >> 2) % PASSPHRASES.length];
  try {
    return await importKey(FORMS[options % FORMS.length](bytes), { passphrase });
  } catch (error) {
    const documented = ['ERR_INVALID_KEY', 'ERR_PASSPHRASE'];
    if (!(error instanceof QteslaError && documented.includes(error.code))) throw error;
  } finally {
    assert(bytes.equals(before), "importKey changed the caller's bytes");
  }
}

async function checkRoundTrip(imported) {
  for (const format of ['pem', 'der', 'jwk']) {
    const failure = `An accepted key fails its round trip through ${format}.`;
    const again = await exportKey(imported.key, format)
      .then((file) => importKey(file))
      .catch((cause) => Promise.reject(new Error(failure, { cause })));
    assert.deepEqual(again, imported, failure);
  }
}

/** The blocks of qtesla/keys that have run since the last call, as V8 reports them. */
async function takeCoverage() {
  const { result } = await inspector.post('Profiler.takePreciseCoverage');
  return result.find(({ url }) => url === entry('keys.js'))?.functions ?? [];
}

function receive(length) {
  const bytes = Buffer.alloc(length);
  for (let done = 0; done < length; ) {
    const count = readSync(CHANNEL, bytes, done, length - done);
    if (count === 0) process.exit();
    done += count;
  }
  return bytes;
}

const roundTripped = new Set();
await takeCoverage();
for (;;) {
  const imported = await tryImport(receive(receive(4).readUInt32LE()));
  const blocks = (await takeCoverage()).flatMap(({ ranges }) => ranges);
  if (process.env.FUZZ_BLOCKS) appendFileSync(process.env.FUZZ_BLOCKS, `${JSON.stringify(blocks)}\n`);

  const id = imported && createHash('sha256').update(imported.scheme.name + imported.type).update(imported.key).digest('hex');
  if (id && !roundTripped.has(id)) {
    roundTripped.add(id);
    await checkRoundTrip(imported);
    await takeCoverage();
  }

  // V8 leaves out a block that ran as often as the one round it, so one that did not run is news too.
  const counters = new Uint8Array(COUNTERS);
  for (const { startOffset, count } of blocks) counters[startOffset % COUNTERS] = Math.min(count + 1, 255);
  for (let done = 0; done < COUNTERS; ) done += writeSync(CHANNEL, counters, done);
}
