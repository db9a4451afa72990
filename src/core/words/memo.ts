/** A text that has not come up for this long has left the screen. */
const UNUSED_MS = 30_000;

/**
 * Remembers up to twice `limit` results while they are in use, so that memory follows the screen and not the length of
 * a run. It is asked for every label at every step, where lru-cache takes three times as long as these two maps.
 */
export function memoByText<T>(limit: number, compute: (text: string) => T): (text: string) => T {
  let [recent, older] = [new Map<string, T>(), new Map<string, T>()];
  let since = performance.now();
  return (text) => {
    const found = recent.get(text);
    if (found !== undefined || recent.has(text)) return found as T;
    const value = older.has(text) ? (older.get(text) as T) : compute(text);
    if (recent.size >= limit || performance.now() - since > UNUSED_MS) {
      [recent, older, since] = [new Map(), recent, performance.now()];
    }
    recent.set(text, value);
    return value;
  };
}

/** Remembers a result for as long as its object lives. */
export function memoByObject<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const known = new WeakMap<K, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}
