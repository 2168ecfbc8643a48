/** Park and Miller's generator: the same numbers between 0 and 1 for the same positive seed. */
export function createSeededRandom(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => (state = (state * 48271) % modulus) / modulus;
}
