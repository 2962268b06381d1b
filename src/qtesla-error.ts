/**
 * The kinds of error. Codes are stable across releases. Messages are for people, and may change.
 */
export type QteslaErrorCode =
  | 'ERR_INVALID_ARGUMENT'
  | 'ERR_INVALID_KEY'
  | 'ERR_PASSPHRASE'
  | 'ERR_BACKEND_UNAVAILABLE'
  | 'ERR_NO_RANDOMNESS'
  | 'ERR_DESTROYED'
  | 'ERR_ATTEMPTS_EXHAUSTED'
  | 'ERR_KEY_SET_UNAVAILABLE'
  | 'ERR_SIGNATURE_MALFORMED'
  | 'ERR_MANIFEST_SIGNATURE'
  | 'ERR_MANIFEST_MALFORMED'
  | 'ERR_MANIFEST_TOO_OLD'
  | 'ERR_MANIFEST_FILE'
  | 'ERR_TOKEN_MALFORMED'
  | 'ERR_TOKEN_KEY'
  | 'ERR_TOKEN_SIGNATURE'
  | 'ERR_TOKEN_EXPIRED'
  | 'ERR_TOKEN_CLAIM';

const BRAND = /* @__PURE__ */ Symbol.for('qtesla.error');

/** Every error that this package raises. Its message never holds key bytes. */
export class QteslaError extends Error {
  /** Always `'QteslaError'`. */
  override readonly name = 'QteslaError';
  /** The kind of error. Branch on this, never on the message. */
  readonly code: QteslaErrorCode;

  /**
   * Makes an error.
   *
   * @param options Its `cause` is the error that led to this one.
   */
  constructor(code: QteslaErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** `instanceof` holds across the `import` and `require` copies of the package. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must not match every QteslaError
    const { prototype } = this;
    if (prototype !== QteslaError.prototype)
      return Object.prototype.isPrototypeOf.call(prototype, value as object);
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}
