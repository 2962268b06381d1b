// Finds a public key by its whole content, with one comparison. Each branch of the tree reads a word
// in which two of its keys differ. No path reads a word twice, so no choice of keys can make a search
// longer than a key, as colliding keys could in a hash table.
import { wordsOf } from '../encoding/bytes.js';

interface Leaf<Value> {
  readonly key: Uint8Array;
  readonly value: Value;
}

interface Branch<Value> {
  /** The offset of the word that picks the child. */
  readonly at: number;
  readonly children: Map<number, Branch<Value> | Leaf<Value>>;
}

/** The offset of the first word that differs, or -1. */
function firstDifference(a: DataView, b: DataView): number {
  for (let at = 0, end = a.byteLength; at < end; at += 4) {
    if (a.getInt32(at, true) !== b.getInt32(at, true)) return at;
  }
  return -1;
}

/** All its keys have one length, a multiple of 4. */
export class KeyIndex<Value> {
  readonly #root: Branch<Value> = { at: 0, children: new Map() };

  /** The value of an equal key. If there is none, `create` gives the array to keep, and its value. */
  find(key: Uint8Array, create: () => Leaf<Value>): Value {
    const words = wordsOf(key);
    for (let branch = this.#root; ; ) {
      const word = words.getInt32(branch.at, true);
      let node = branch.children.get(word);
      if (!node) {
        const leaf = create();
        branch.children.set(word, leaf);
        return leaf.value;
      }
      if ('key' in node) {
        if (node.key === key) return node.value;
        const known = wordsOf(node.key);
        const at = firstDifference(words, known);
        if (at < 0) return node.value;
        node = { at, children: new Map([[known.getInt32(at, true), node]]) };
        branch.children.set(word, node);
      }
      branch = node;
    }
  }
}
