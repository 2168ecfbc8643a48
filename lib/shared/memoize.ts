/** Bounds memory, because keys can be user-supplied dates. It covers over 27 years of days. */
const MAX_CACHE_ENTRIES = 10_000;

/** Caches `compute` by key, and clears the cache once it exceeds `MAX_CACHE_ENTRIES`. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  return (key) => {
    if (cache.size > MAX_CACHE_ENTRIES) cache.clear();
    return cache.getOrInsertComputed(key, compute);
  };
}
