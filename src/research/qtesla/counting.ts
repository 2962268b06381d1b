// Counts too large for a double, as their logarithms to base 2.

/** Entry i is log2 of (n choose i), for i up to `most`. It is -Infinity beyond n. */
export function logBinomials(n: number, most: number): number[] {
  const row = [0];
  for (let i = 1; i <= most; i++) {
    row.push((row[i - 1] as number) + Math.log2(Math.max(n - i + 1, 0) / i));
  }
  return row;
}

/** The logarithm of a sum, from those of its terms. */
export function logSum(terms: number[]): number {
  const largest = terms.reduce((a, b) => Math.max(a, b));
  return largest + Math.log2(terms.reduce((sum, term) => sum + 2 ** (term - largest), 0));
}
