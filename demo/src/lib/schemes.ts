import { qteslaP1, qteslaP3, type Scheme } from 'qtesla';
import type { HybridScheme } from 'qtesla/hybrid';
import { notDownloaded } from './format.js';

export type AnyScheme = Scheme | HybridScheme;

export const SCHEMES: readonly Scheme[] = [qteslaP1, qteslaP3];

const HYBRID_SUFFIX = '-Ed25519';
export const ED25519_SIGNATURE_BYTES = 64;

export const isPlain = (scheme: AnyScheme): scheme is Scheme =>
  !scheme.name.endsWith(HYBRID_SUFFIX);

/** The scheme itself, or a hybrid's qTESLA half. */
export const plainOf = ({ name }: AnyScheme): Scheme =>
  name.replace(HYBRID_SUFFIX, '') === qteslaP1.name ? qteslaP1 : qteslaP3;

/** The hybrids are downloaded when first wanted, which keeps the first view small. */
export async function hybridOf({ name }: Scheme): Promise<HybridScheme> {
  const { qteslaP1Ed25519, qteslaP3Ed25519 } = await import('qtesla/hybrid').catch(notDownloaded);
  return name === qteslaP1.name ? qteslaP1Ed25519 : qteslaP3Ed25519;
}

export const schemeOfSignature = (length: number): Scheme | undefined =>
  SCHEMES.find(({ lengths }) => [0, ED25519_SIGNATURE_BYTES].includes(length - lengths.signature));
