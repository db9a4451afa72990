import { readFile, rm } from 'node:fs/promises';
import { z } from 'zod';
import type { IconNames } from '../../core/planners/vision/marks.ts';
import { writePrivate } from '../storage/private-files.ts';

/** Past this the oldest are forgotten. */
const MOST_NAMES = 5000;
const Stored = z.array(z.tuple([z.string(), z.string()]));

/** What vision has named, by the hash of its pixels. It is a cache, so a damaged file is started afresh. */
export class IconNameFile implements IconNames {
  readonly #path: string;
  #names = new Map<string, string>();
  #loaded: Promise<this> | null = null;

  constructor(path: string) {
    this.#path = path;
  }

  get size(): number {
    return [...this.#names.values()].filter(Boolean).length;
  }

  /** `afresh` takes in what another process has added. */
  load({ afresh = false } = {}): Promise<this> {
    if (afresh || !this.#loaded) {
      this.#loaded = readFile(this.#path, 'utf8')
        .then((text) => Stored.parse(JSON.parse(text)))
        .catch(() => [])
        .then((stored) => {
          this.#names = new Map(stored);
          return this;
        });
    }
    return this.#loaded;
  }

  get(hash: string): string | undefined {
    return this.#names.get(hash);
  }

  async remember(names: Map<string, string>): Promise<void> {
    this.#names = new Map([...this.#names, ...names].slice(-MOST_NAMES));
    await writePrivate(this.#path, JSON.stringify([...this.#names]), { durable: false });
  }

  async forget(): Promise<void> {
    this.#names = new Map();
    await rm(this.#path, { force: true });
  }
}
