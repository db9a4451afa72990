import { LRUCache } from 'lru-cache';

/** A map of bounded size, which forgets what was used longest ago. */
export class Memory<V extends object> extends LRUCache<string, V> {
  constructor(capacity: number) {
    super({ max: capacity });
  }
}
