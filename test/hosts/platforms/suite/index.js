// What every row runs. It is handed the package's entries, so each row loads them in its own way.
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bouncyCastle, fromHex, storedCases, toHex } from '../../../support/known-answers.js';
import secretP1 from '../../../vectors/bouncy-castle/p-I.private.pem';
import publicP1 from '../../../vectors/bouncy-castle/p-I.public.pem';
import secretP3 from '../../../vectors/bouncy-castle/p-III.private.pem';
import publicP3 from '../../../vectors/bouncy-castle/p-III.public.pem';
import oldKey from '../../../vectors/bouncy-castle-jca/1.65-p-I/leaf.pub';
import oldMessage from '../../../vectors/bouncy-castle-jca/1.65-p-I/msg.txt';
import oldSignature from '../../../vectors/bouncy-castle-jca/1.65-p-I/msg.txt.sig';
import extensions from '../../../vectors/extensions.json';

const PEMS = {
  'qTESLA-p-I': { secret: secretP1, public: publicP1 },
  'qTESLA-p-III': { secret: secretP3, public: publicP3 },
};

function same(what, got, expected) {
  if (got !== expected) throw new Error(`${what}: got ${got}, expected ${expected}`.slice(0, 300));
}

const storedPair = (scheme) =>
  scheme.generateKeyPair({ seed: fromHex(bouncyCastle[scheme.name].seed) });

const hybridOf = ({ name }, { qteslaP1Ed25519, qteslaP3Ed25519 }) =>
  name === 'qTESLA-p-I' ? qteslaP1Ed25519 : qteslaP3Ed25519;

/** Each rejects if it fails. */
const CHECKS = {
  async knownAnswers(scheme) {
    const { got, expected } = await storedCases(scheme);
    same('over 90 cases', Object.keys(expected).length > 90, true);
    for (const name of Object.keys(expected)) same(name, got[name], expected[name]);
  },

  async text(scheme) {
    const [text, bytes] = [await scheme.digest('é€'), await scheme.digest(fromHex('c3a9e282ac'))];
    same('UTF-8', toHex(text), toHex(bytes));
  },

  async longMessage(scheme) {
    const { publicKey, secretKey } = await storedPair(scheme);
    const message = new Uint8Array(3e6);
    const signature = await scheme.sign(message, secretKey, { random: new Uint8Array(32) });
    async function* halves() {
      yield* [message.subarray(0, 1.5e6), message.subarray(1.5e6)];
    }
    same('verdict', await scheme.verify(signature, halves(), publicKey), true);
  },

  async freshKeys(scheme) {
    const { publicKey, secretKey } = await scheme.generateKeyPair();
    const signature = await scheme.sign('hello', secretKey);
    same('right message', await scheme.verify(signature, 'hello', publicKey), true);
    same('wrong message', await scheme.verify(signature, 'hullo', publicKey), false);
  },

  async batchOnTwoThreads(scheme) {
    const { publicKey, secretKey } = await storedPair(scheme);
    const signature = await scheme.sign('even', secretKey, { random: new Uint8Array(32) });
    const items = Array.from({ length: 600 }, (_, i) => ({
      signature,
      message: i % 2 ? 'odd' : 'even',
    }));
    const verifier = await scheme.with({ threads: 2 }).verifier(publicKey);
    same('verdicts', `${await verifier.verifyBatch(items)}`, `${items.map((_, i) => i % 2 === 0)}`);
  },

  async keyFiles(scheme, { core, keys }) {
    const pair = await storedPair(scheme);
    for (const [type, pem] of Object.entries(PEMS[scheme.name])) {
      const key = pair[`${type}Key`];
      same('PEM', (await keys.exportKey(key, 'pem')).trim(), pem.trim());
      for (const data of [
        pem,
        await keys.exportKey(key, 'der'),
        await keys.exportKey(key, 'jwk'),
      ]) {
        const imported = await keys.importKey(data);
        same('key', toHex(imported.key), toHex(key));
        same('one scheme for all entries', imported.scheme, scheme);
      }
    }
    const error = await keys.importKey('no key').catch((reason) => reason);
    same('one error class for all entries', error instanceof core.QteslaError, true);
  },

  async passphrase(scheme, { keys }) {
    const [{ secretKey }, options] = [await storedPair(scheme), { passphrase: 'sésame' }];
    const { key } = await keys.importKey(await keys.exportKey(secretKey, 'pem', options), options);
    same('key', toHex(key), toHex(secretKey));
  },

  async contextsAndShortKey(scheme, { keys }) {
    const { shortKey, cases } = extensions[scheme.name];
    const signer = await scheme.signer((await keys.importKey(shortKey)).key);
    const verifier = await scheme.verifier(signer.publicKey);
    for (const stored of cases) {
      const [message, context, random] = [stored.message, stored.context, stored.random].map(
        fromHex,
      );
      const signature = await signer.sign(message, { context, random });
      same('signature', toHex(sha256(signature)), stored.signatureHash);
      same('own context', await verifier.verify(signature, message, { context }), true);
      same('no context', await verifier.verify(signature, message), context.length === 0);
    }
  },

  async hybrid(plain, { keys, hybrid }) {
    const scheme = hybridOf(plain, hybrid);
    const { shortKey, secretKeyHash, cases } = extensions[scheme.name];
    const { key } = await keys.importKey(shortKey, { schemes: [scheme] });
    same('secret key', toHex(sha256(key)), secretKeyHash);
    const signer = await scheme.signer(key);
    const verifier = await scheme.verifier(signer.publicKey);
    const [message, context] = [cases.at(-1).message, cases.at(-1).context].map(fromHex);
    async function* stream() {
      yield message;
    }
    // Not compared with the vector, since a platform may randomise Ed25519.
    const signature = await scheme.sign(stream(), key, { context });
    same('verdict', await scheme.verify(signature, message, signer.publicKey, { context }), true);
    const [another] = await signer.signBatch([message], { context });
    const changed = [0, signature.length - 64, signature.length - 32].map((at) =>
      signature.map((byte, i) => byte ^ Number(i === at)),
    );
    const items = [another, ...changed].map((signature) => ({ signature, message }));
    same('verdicts', `${await verifier.verifyBatch(items, { context })}`, 'true,false,false,false');
    await signer.destroy();
  },

  /** Where there is no Ed25519, verifying must reject too, and not give false. */
  async hybridVerify(plain, { hybrid }) {
    const { verify, lengths } = hybridOf(plain, hybrid);
    const basePoint = `58${'66'.repeat(31)}`;
    const publicKey = fromHex(toHex((await storedPair(plain)).publicKey) + basePoint);
    same('verdict', await verify(new Uint8Array(lengths.signature), '', publicKey), false);
  },

  async legacy(_, { keys, legacy: { verifyLegacy } }) {
    const { scheme, key } = await keys.importKey(oldKey);
    same('old form', await verifyLegacy(oldSignature, oldMessage, key), true);
    same('current form', await scheme.verify(oldSignature, oldMessage, key), false);
  },

  async subtleVerify(scheme, { webcrypto: { subtle } }) {
    const [{ name }, { publicKey }] = [scheme, await storedPair(scheme)];
    const key = await subtle.importKey('raw-public', publicKey, name, true, ['verify']);
    const { signature, message } = bouncyCastle[name].signatures[1];
    same('verdict', await subtle.verify(name, key, fromHex(signature), fromHex(message)), true);
    const error = await subtle.sign(name, key, fromHex(message)).catch((reason) => reason);
    same('signing with a public key', error.name, 'InvalidAccessError');
  },

  async subtleSign({ name }, { webcrypto: { subtle } }) {
    const { publicKey, privateKey } = await subtle.generateKey(name, false, ['sign', 'verify']);
    const signature = await subtle.sign(name, privateKey, fromHex('01'));
    same('right message', await subtle.verify(name, publicKey, signature, fromHex('01')), true);
    same('wrong message', await subtle.verify(name, publicKey, signature, fromHex('02')), false);
    const bound = { name, context: fromHex('01') };
    same('wrong context', await subtle.verify(bound, publicKey, signature, fromHex('01')), false);
  },

  async subtleMethods(_, { webcrypto: { subtle } }) {
    const platform = globalThis.crypto?.subtle;
    const data = fromHex('01');
    const hash = toHex(new Uint8Array(await subtle.digest('SHA-256', data)));
    same('digest', hash.slice(0, 8), '4bf5122f');
    const names = Object.getOwnPropertyNames(Object.getPrototypeOf(platform));
    same("the platform's methods are listed", names.includes('deriveBits'), true);
    for (const name of [...names, ...Object.keys(platform), 'timingSafeEqual', 'encapsulateBits']) {
      if (!Object.hasOwn(subtle, name)) same(name, typeof subtle[name], typeof platform[name]);
      else same(name, typeof subtle[name], 'function');
    }
    if (platform.timingSafeEqual) same('timingSafeEqual', subtle.timingSafeEqual(data, data), true);
    same('supports', subtle.supports('digest', 'SHA-256'), true);
  },

  async subtleWrap(scheme, { webcrypto: { subtle } }) {
    const [{ name }, iv] = [scheme, new Uint8Array(16)];
    const seed = fromHex(bouncyCastle[name].seed);
    const key = await subtle.importKey('raw-seed', seed, name, true, ['sign']);
    const { priv } = await subtle.exportKey('jwk', key);
    for (const [format, algorithm] of [
      ['pkcs8', { name: 'AES-GCM', iv }],
      ['jwk', { name: 'AES-KW' }],
    ]) {
      const aes = await subtle.importKey('raw', iv, algorithm.name, false, [
        'wrapKey',
        'unwrapKey',
      ]);
      const wrapped = await subtle.wrapKey(format, key, aes, algorithm);
      const again = await subtle.unwrapKey(format, wrapped, aes, algorithm, name, true, ['sign']);
      same(algorithm.name, (await subtle.exportKey('jwk', again)).priv, priv);
    }
    // Platforms differ on this exception, so ours is held to that for their own signing key.
    const own = await subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-256' }, false, ['sign']);
    const refusal = (signing) =>
      subtle.decrypt({ name: 'AES-GCM', iv }, signing, iv).catch((reason) => reason.name);
    same('decrypting with our key', await refusal(key), await refusal(own.privateKey));
  },

  async tokens(scheme, { core, jwt: { createKeySet, exportKeySet, signJwt, verifyJwt } }) {
    const { publicKey, secretKey } = await storedPair(scheme);
    const signer = await scheme.signer(secretKey);
    // With its own randomness and kid, this needs nothing of the platform's crypto.
    const sign = (message) => signer.sign(message, { random: new Uint8Array(32) });
    const token = await signJwt({ sub: 'é€' }, { ...signer, sign }, { kid: 'a', expiresIn: '1h' });
    const keys = await createKeySet(await exportKeySet([{ publicKey, kid: 'a' }]));
    same('claim', (await verifyJwt(token, keys)).payload.sub, 'é€');
    const error = await verifyJwt(`${token.slice(0, -1)}é`, keys).catch((reason) => reason);
    same('code', error.code, 'ERR_TOKEN_MALFORMED');
    same('one error class for all entries', error instanceof core.QteslaError, true);
  },

  async manifests(scheme, { manifest: { addSignature, signManifest, verifyManifest } }) {
    const pairs = [
      await storedPair(scheme),
      await scheme.generateKeyPair({ seed: fromHex('01'.repeat(32)) }),
    ];
    const [first, second] = await Promise.all(
      pairs.map(({ secretKey }) => scheme.signer(secretKey)),
    );
    const verifiers = await Promise.all(pairs.map(({ publicKey }) => scheme.verifier(publicKey)));
    const long = Uint8Array.from({ length: (1 << 20) + 1 }, (_, i) => i % 251);
    async function* chunks() {
      const chunk = new Uint8Array(100_001);
      for (let at = 0; at < long.length; at += chunk.length) {
        const part = long.subarray(at, at + chunk.length);
        chunk.set(part);
        yield chunk.subarray(0, part.length);
      }
    }
    const { manifest, signature } = await signManifest(
      [
        ['é', ''],
        ['a', long],
      ],
      first,
    );
    same('hash', String.fromCharCode(...manifest).includes(`${toHex(sha512(long))}  a\n`), true);
    const both = await addSignature(manifest, signature, second);
    const { verifyFile } = await verifyManifest(manifest, both, verifiers, { threshold: 2 });
    await Promise.all([verifyFile('a', chunks()), verifyFile('a', long), verifyFile('é', '')]);
    const error = await verifyFile('a', long.subarray(1)).catch((reason) => reason);
    same('code', error?.code, 'ERR_MANIFEST_FILE');
  },

  async research(scheme, { core, research: { createQtesla, parameterSets, teslaSharp1 } }) {
    const { signature, message } = bouncyCastle[scheme.name].signatures[1];
    const { verify } = createQtesla(parameterSets[scheme.name]);
    const { publicKey } = await storedPair(scheme);
    same('verdict', await verify(fromHex(signature), fromHex(message), publicKey), true);

    const zeros = new Uint8Array(32);
    const pair = await teslaSharp1.generateKeyPair({ seed: zeros });
    const signed = await teslaSharp1.sign('é€', pair.secretKey, { random: zeros });
    same("TESLA#'s hash", toHex(signed.subarray(-16)), 'f4a1e1c7ae93d205ab7a0047522a91e4');
    const error = await teslaSharp1.sign('', pair.publicKey).catch((reason) => reason);
    same('one error class for all entries', error instanceof core.QteslaError, true);
  },
};

export const CHECK_NAMES = Object.keys(CHECKS);

/** Resolves to JSON: for each set, its back end and each check's outcome. */
export async function runSuite(core, keys, webcrypto, research, jwt, hybrid, legacy, manifest) {
  const reports = [];
  for (const scheme of [core.qteslaP1, core.qteslaP3]) {
    const checks = {};
    for (const name of CHECK_NAMES) {
      checks[name] = await CHECKS[name](scheme, {
        core,
        keys,
        webcrypto,
        research,
        jwt,
        hybrid,
        legacy,
        manifest,
      }).then(
        () => 'passed',
        (error) => `${error}`,
      );
    }
    const backend = await scheme
      .with({ threads: 2 })
      .backend()
      .catch((error) => ({ name: `${error}` }));
    reports.push({ ...backend, checks });
  }
  return JSON.stringify(reports);
}
