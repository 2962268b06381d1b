/** Why a JWK is not for verifying (RFC 7517, sections 4.2 and 4.3), or undefined if it is. */
export function whyNotForVerifying(jwk: Readonly<Record<string, unknown>>): string | undefined {
  // Some serialisers write null for a member that is absent.
  const [use, operations] = [jwk.use ?? 'sig', jwk.key_ops ?? ['verify']];
  if (use !== 'sig') return 'its "use" is not "sig"';
  const verifies = Array.isArray(operations) && operations.includes('verify');
  return verifies ? undefined : 'its "key_ops" is not a list with "verify"';
}
