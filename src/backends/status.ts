// The error for each status that the core can return.
import { QteslaError } from '../errors.js';
import { Status } from './arena.js';

export function errorFor(status: number): Error {
  const invalidKey = (message: string): Error => new QteslaError('ERR_INVALID_KEY', message);
  switch (status) {
    case Status.publicKeyOutOfRange:
      return invalidKey(
        'publicKey is damaged or is not a qTESLA key: a coefficient is out of range.',
      );
    case Status.publicKeyZero:
      return invalidKey(
        'publicKey is all zeros, so anyone could sign for it. Was its buffer never filled?',
      );
    case Status.secretKeyTooHeavy:
      return invalidKey(
        'secretKey is damaged or is not a qTESLA key: its coefficients are too large.',
      );
    case Status.secretKeyDamaged:
      return invalidKey(
        'secretKey is damaged or was wiped: it does not match the public-key hash that it holds.',
      );
    case Status.secretKeyZero:
      return invalidKey(
        'secretKey gives a public key that is all zeros, so anyone could sign for it. Was it wiped, or its buffer never filled?',
      );
    case Status.attemptsExhausted:
      return new QteslaError(
        'ERR_ATTEMPTS_EXHAUSTED',
        'All 255 attempts were rejected. Try again with other randomness.',
      );
    default:
      return new QteslaError(
        'ERR_BACKEND_UNAVAILABLE',
        `The back end gave an unknown status, ${status}. Reinstall qtesla.`,
      );
  }
}
