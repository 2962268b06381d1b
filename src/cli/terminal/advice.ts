// The library's errors advise a programmer. These are their words for someone at a shell.

const REWORDINGS: readonly (readonly [library: RegExp, shell: string])[] = [
  [/ importCertificateKey gives its key, and checks nothing\./, ' Only verify --pub takes one.'],
  [/If this is a seed, get its keys from generateKeyPair\(.*?\)\./, 'A bare seed is no key file.'],
  [/importKey's own result\. Its \.key is ready to use\./, 'an object that holds a key.'],
  [/; pass the file's content\./, '; name that file itself.'],
  [/ Its bytes are (Uint8Array|Buffer)\.from\(.*?\)\./, ''],
  [/ Save (keys|each key on its own,) with exportKey\./, ''],
  [/ (Read it with|Call) importKey.*?\./, ''],
  [/ Is an await missing\?/, ''],
];

export function forShell(message: string): string {
  return REWORDINGS.reduce((text, [library, shell]) => text.replace(library, shell), message);
}
