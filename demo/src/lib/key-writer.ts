// All that the first view needs of `qtesla/keys`. tools/build.mjs keeps the rest out of it.
export { exportKey, fingerprint } from 'qtesla/keys';
