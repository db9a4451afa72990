import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';
import type { Encoder } from '../../../src/core/planners/embedded/encoder.ts';
import { LocalEncoder } from '../../../src/host/encoder.ts';
import { packageRoot } from '../../../src/host/paths.ts';

/** The real encoder, with its vectors kept on disk: embedding the corpus takes longer than all the rest of training. */
export class StoredEncoder implements Encoder {
  readonly #real = new LocalEncoder();
  readonly fingerprint = this.#real.fingerprint;
  readonly #file = join(packageRoot, '.cache', `vectors-${this.fingerprint.replace(/\W/g, '-')}`);
  readonly #known: Map<string, Float32Array> = existsSync(this.#file)
    ? deserialize(readFileSync(this.#file))
    : new Map();

  async embed(texts: string[]): Promise<Float32Array[] | null> {
    const fresh = texts.filter((text) => !this.#known.has(text));
    const vectors = await this.#real.embed(fresh);
    if (!vectors) return null;
    for (const [i, vector] of vectors.entries()) this.#known.set(fresh[i] as string, vector);
    return texts.flatMap((text) => this.#known.get(text) ?? []);
  }

  async close(): Promise<void> {
    mkdirSync(dirname(this.#file), { recursive: true });
    writeFileAtomic.sync(this.#file, serialize(this.#known));
    await this.#real.close();
  }
}
