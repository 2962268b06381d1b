// Signs whenever the key or the message changes, and checks each signature before showing it.
import { computed, effect } from '@preact/signals';
import type { Bytes, Long, Signer } from 'qtesla';
import { createQueue } from '../lib/intake.js';
import { createJob } from '../lib/job.js';
import { createMessage, readingAll } from '../lib/message.js';
import { currentKey, generateKey, type Key, keySettled } from './keys.js';

interface Signed {
  signature: Bytes;
  signMs: number;
  verifyMs: number;
}

/** Text up to this length is signed in one go, so that its time includes no pause for drawing. */
const SHORT_TEXT = 1 << 16;

async function timed(
  make: () => Bytes | Promise<Bytes>,
  check: (signature: Bytes) => boolean | Promise<boolean>,
): Promise<Signed> {
  const start = performance.now();
  const signature = await make();
  const middle = performance.now();
  const valid = await check(signature);
  if (!valid) throw new Error('The new signature did not verify, so it is not shown.');
  return { signature, signMs: middle - start, verifyMs: performance.now() - middle };
}

/** A long message is hashed once for both steps. That counts as signing time. */
async function signPlain(
  signer: Signer,
  source: Blob | string,
  context: string,
  options: Long,
): Promise<Signed> {
  const { scheme } = signer;
  const verifier = await scheme.verifier(signer.publicKey);
  if (typeof source === 'string') {
    return timed(
      () => signer.signSync(source, { context }),
      (signature) => verifier.verifySync(signature, source, { context }),
    );
  }
  let digest: Bytes;
  return timed(
    async () => {
      digest = await readingAll(source, options, (long) =>
        scheme.digest(source, { ...long, context }),
      );
      return signer.signDigest(digest);
    },
    (signature) => verifier.verifyDigest(signature, digest),
  );
}

/** A hybrid can't sign a digest, so each step reads the message and is half of the progress. */
async function signHybrid(
  { scheme, signer }: Key,
  source: Blob | string,
  context: string,
  options: Long,
) {
  const verifier = await scheme.verifier(signer.publicKey);
  function step<T>(index: 0 | 1, call: (long?: Long) => Promise<T>): Promise<T> {
    if (typeof source === 'string') return call();
    const onProgress = (done: number) => options.onProgress?.((index * source.size + done) / 2);
    return readingAll(source, { ...options, onProgress }, call);
  }
  return timed(
    () => step(0, (long) => signer.sign(source, { ...long, context })),
    (signature) => step(1, (long) => verifier.verify(signature, source, { ...long, context })),
  );
}

export const message = createMessage('Meet me at Wardenclyffe at dusk. Bring the spare coil.');
export const sorting = createQueue(message.refuse);
export const signing = createJob<Signed>();

/** The current key, unless something that the visitor gave is still being read or was refused. */
export const signingKey = computed(() =>
  keySettled.value && !sorting.pending.value && !message.problem.value
    ? currentKey.value
    : undefined,
);

export function sign(): void {
  const key = signingKey.value;
  const { content, file, text } = message;
  const context = message.context.value;
  if (!key) {
    signing.reset();
    return;
  }
  const { signer } = key;
  const source = file.value || text.value.length > SHORT_TEXT ? content.value : text.value;
  signing.start(content.value.size, (options) =>
    'signDigest' in signer
      ? signPlain(signer, source, context, options)
      : signHybrid(key, source, context, options),
  );
}

effect(sign);
generateKey();
