// All that an entry may use of the layers below it, beyond the public API.
export { freshKeySeed, freshSeed } from '../host/random.js';
export { createSha512 } from '../host/sha512.js';
export { platformSubtle } from '../host/subtle.js';
export { decodeUtf8, decodeUtf8Loosely, decodeUtf16, encodeUtf8 } from '../host/text.js';
export type { Backend } from '../runtime/backend.js';
export { performBatch } from '../runtime/batch.js';
export { Call } from '../runtime/call.js';
export { capture } from '../runtime/capture.js';
export { checkMessage, type LongSource, type Source } from '../runtime/messages/message.js';
export { readWhole } from '../runtime/messages/whole.js';
export { perform, performDigest, performHere } from '../runtime/perform.js';
export type { Stage } from '../runtime/stage.js';
export { CONTEXT_FOR_EACH_CALL, refuseContext } from '../scheme/context.js';
export {
  checkKeyBytes,
  checkKeyLength,
  checkSeed,
  checkSignature,
  IMPORT_HINT,
} from '../scheme/lengths.js';
export { verifyUnderManyKeys } from '../scheme/many-keys.js';
export {
  checkOptions,
  readCallOptions,
  readKeyPairOptions,
  readMessageOptions,
  readSigning,
} from '../scheme/options.js';
export { withRandom, withSeed } from '../scheme/random.js';
export { signRequest, verifyRequest } from '../scheme/requests.js';
export { backendOf } from '../scheme/scheme.js';
export { type SigningKey, signingKey, withDisposal } from '../scheme/signer.js';
export { checkItem } from '../scheme/verifier.js';
