// The visitor's keys, in this page's memory and nowhere else. One is in use for each scheme.
import { batch, computed, signal } from '@preact/signals';
import { type BackendName, qteslaP3, type Scheme } from 'qtesla';
import { duration, nameOf, needsPassphrase, reasonOf } from '../lib/format.js';
import { fingerprint } from '../lib/key-writer.js';
import { type AnyScheme, hybridOf, isPlain, plainOf } from '../lib/schemes.js';
import { loadKeyReader } from './key-reader.js';

export interface Key {
  scheme: AnyScheme;
  secretKey: Uint8Array;
  signer: Awaited<ReturnType<AnyScheme['signer']>>;
  fingerprint: string;
  backend: BackendName;
  origin: string;
}

const keys = signal<Partial<Record<AnyScheme['name'], Key>>>({});

/** The keys that were replaced, latest first. Their signers are destroyed. */
const earlier = signal<Key[]>([]);

export const chosenScheme = signal<AnyScheme>(qteslaP3);
export const currentKey = computed(() => keys.value[chosenScheme.value.name]);
export const previousKey = computed(() =>
  earlier.value.find(({ scheme }) => scheme.name === chosenScheme.value.name),
);

interface Choice {
  set: Scheme;
  hybrid: boolean;
}

const awaitedChoice = signal<Choice | undefined>(undefined);
/** What the controls show: the scheme that was last asked for, though its key may be on its way. */
export const choice = computed<Choice>(
  () =>
    awaitedChoice.value ?? {
      set: plainOf(chosenScheme.value),
      hybrid: !isPlain(chosenScheme.value),
    },
);

export const keyProblem = signal<string | undefined>(undefined);
/** An encrypted key that waits for its passphrase, and as much of that as has been typed. */
export const lockedKey = signal<File | string | undefined>(undefined);
export const passphrase = signal('');
const obtaining = signal(false);

/** Whether the current key is the one that the visitor last asked for. */
export const keySettled = computed(() => !(obtaining.value || keyProblem.value || lockedKey.value));

/** Counts requests, so that a slow one can't undo a later one. */
let latest = 0;

/** Gives up any key that is on its way in. */
export function keepKey(): void {
  batch(() => {
    refuseKey(undefined);
    lockedKey.value = undefined;
    passphrase.value = '';
  });
}

export function refuseKey(reason: string | undefined): void {
  latest++;
  batch(() => {
    obtaining.value = false;
    awaitedChoice.value = undefined;
    keyProblem.value = reason;
  });
}

async function prepare(scheme: AnyScheme, secretKey: Uint8Array, origin: string): Promise<Key> {
  const signer = await scheme.signer(secretKey);
  const { name: backend } = await scheme.backend();
  const print = await fingerprint(signer.publicKey);
  return { scheme, secretKey, origin, signer, backend, fingerprint: print };
}

/** When going back, the old key goes to the far end, so that every key comes round again. */
function setAside(old: Key, successor: Key): void {
  const isOther = ({ fingerprint }: Key): boolean => fingerprint !== successor.fingerprint;
  const isGoingBack = successor.secretKey === previousKey.value?.secretKey;
  const all = isGoingBack ? [...earlier.value, old] : [old, ...earlier.value];
  earlier.value = all.filter(isOther);
}

/** Makes a key the current one, and tells whether it did. If not, the old one stays. */
async function adopt(
  obtain: () => Promise<Key>,
  explain: (error: unknown) => string | undefined = reasonOf,
): Promise<boolean> {
  const request = ++latest;
  batch(() => {
    obtaining.value = true;
    keyProblem.value = undefined;
  });
  const key = await obtain().catch((error: unknown) => {
    if (request === latest) refuseKey(explain(error));
  });
  if (!key) return false;
  const old = keys.value[key.scheme.name];
  const wanted = request === latest;
  if (wanted) {
    batch(() => {
      keys.value = { ...keys.value, [key.scheme.name]: key };
      chosenScheme.value = key.scheme;
      if (old) setAside(old, key);
      keepKey();
    });
  }
  if (key !== old) (wanted ? old : key)?.signer.destroy();
  return wanted;
}

async function makeKey(scheme: AnyScheme): Promise<Key> {
  await scheme.backend(); // so that the time is not that of loading
  const start = performance.now();
  const { secretKey } = await scheme.generateKeyPair();
  return prepare(scheme, secretKey, `Made here in ${duration(performance.now() - start)}`);
}

const schemeOf = async ({ set, hybrid }: Choice) => (hybrid ? hybridOf(set) : set);

export const generateKey = (): Promise<boolean> =>
  adopt(async () => makeKey(await schemeOf(choice.value)));

export function choose(change: Partial<Choice>): Promise<boolean> {
  awaitedChoice.value = { ...choice.value, ...change };
  return adopt(async () => {
    const scheme = await schemeOf(choice.value);
    return keys.value[scheme.name] ?? makeKey(scheme);
  });
}

export function goBack(): void {
  const key = previousKey.value;
  if (key) adopt(() => prepare(key.scheme, key.secretKey, key.origin));
}

/** Tells whether the key was taken. A failure leaves a key that waits for its passphrase waiting. */
export function importSecretKey(source: File | string, secret?: string): Promise<boolean> {
  const name = nameOf(source);
  return adopt(
    async () => {
      const { readKey } = await loadKeyReader();
      const { scheme, type, key, short, certified } = await readKey(source, secret);
      const what = certified ? 'a certificate' : 'a public key';
      if (type === 'public') throw new Error(`This is ${what}. Signing needs the secret key.`);
      const caution = short ? '. A short key can’t show damage, so check its fingerprint' : '';
      return prepare(scheme, key, `Imported from ${name}${caution}`);
    },
    (error) => {
      const locked = needsPassphrase(error);
      if (locked) lockedKey.value = source;
      return locked && !secret ? undefined : `Could not use ${name}. ${reasonOf(error)}`;
    },
  );
}
