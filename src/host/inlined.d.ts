/** The build inlines a WebAssembly file as text, except for workerd, which imports it compiled. */
declare module '*.wasm' {
  const code: string | WebAssembly.Module;
  export default code;
}

/** The build inlines a worker's bundled code as text. */
declare module '*?source' {
  const code: string;
  export default code;
}

/** The library's ES module, from which the build takes only what is used. */
declare module 'hash-wasm/dist/index.esm.js' {
  export * from 'hash-wasm';
}
