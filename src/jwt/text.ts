// decodeText keeps a byte-order mark, so JSON refuses it. In asciiCodes, the first character that
// is not ASCII gives a code over 127.
export { decodeUtf8 as decodeText, encodeUtf8 as asciiCodes } from '../internal/index.js';
