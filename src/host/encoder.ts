import { messageOf } from '../core/errors.ts';
import type { Encoder } from '../core/planners/embedded/encoder.ts';
import { downloadModel, FILES, MODEL, missingFiles } from '../models/encoder/model-files.ts';
import { modelsFolder } from './paths.ts';
import { WorkerCalls } from './worker-calls.ts';

/** 1.5 KB each. */
const MAX_CACHED = 8000;

export type ModelState =
  { state: 'ready' } | { state: 'downloading'; fraction: number } | { state: 'missing'; reason: string | null };

/** The sentence encoder: downloaded on first use, run in a worker, and cached by text. */
export class LocalEncoder implements Encoder {
  readonly fingerprint = `${MODEL}@${FILES.weights.sha256.slice(0, 8)}`;
  readonly #env: NodeJS.ProcessEnv;
  readonly #models: string;
  readonly #worker = new WorkerCalls<{ models: string; texts: string[] }, Float32Array[]>('encoder.worker');
  readonly #cache = new Map<string, Float32Array>();
  readonly #listeners = new Set<(state: ModelState) => void>();
  readonly #closing = new AbortController();
  #state: ModelState | null = null;
  #download: Promise<void> | null = null;

  constructor(env: NodeJS.ProcessEnv = process.env) {
    this.#env = env;
    this.#models = modelsFolder(env);
  }

  async state(): Promise<ModelState> {
    if (this.#state) return this.#state;
    if ((await missingFiles(this.#models)).length > 0) return { state: 'missing', reason: null };
    this.#state = { state: 'ready' };
    return this.#state;
  }

  subscribe(listener: (state: ModelState) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Tells of a download in sentences, a quarter at a time. */
  report(notice: (text: string) => void): () => void {
    let told = -1;
    return this.subscribe((now) => {
      if (now.state === 'missing' && now.reason) notice(now.reason);
      if (now.state !== 'downloading' || Math.floor(now.fraction * 4) === told) return;
      told = Math.floor(now.fraction * 4);
      notice(`Downloading the sentence model (23 MB): ${told * 25}%`);
    });
  }

  /** Quick when the model is already there. Rejects with a `Fault`. */
  download(): Promise<void> {
    this.#download ??= downloadModel(this.#models, {
      hub: this.#env.HF_ENDPOINT,
      signal: this.#closing.signal,
      onProgress: (fraction) => this.#set({ state: 'downloading', fraction }),
    })
      .then(
        () => this.#set({ state: 'ready' }),
        (error) => {
          this.#set({ state: 'missing', reason: messageOf(error) });
          throw error;
        },
      )
      .finally(() => {
        this.#download = null;
      });
    return this.#download;
  }

  async embed(texts: string[]): Promise<Float32Array[] | null> {
    const found = new Map(texts.map((text) => [text, this.#cache.get(text)]));
    const fresh = [...found.keys()].filter((text) => !found.get(text));
    if (fresh.length > 0) {
      if (!(await this.#ready())) return null;
      const vectors = await this.#worker.call({ models: this.#models, texts: fresh }).catch((error) => {
        this.#set({ state: 'missing', reason: `The sentence model did not load: ${messageOf(error)}` });
        return null;
      });
      if (!vectors) return null;
      for (const [index, text] of fresh.entries()) found.set(text, vectors[index]);
    }
    for (const [text, vector] of found) {
      this.#cache.delete(text);
      if (vector) this.#cache.set(text, vector);
    }
    for (const oldest of this.#cache.keys()) {
      if (this.#cache.size <= MAX_CACHED) break;
      this.#cache.delete(oldest);
    }
    return texts.flatMap((text) => found.get(text) ?? []);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#worker.close();
  }

  /** A download that failed is not tried again unasked, or every step would wait on it. */
  async #ready(): Promise<boolean> {
    const now = await this.state();
    const offline = /^(1|true|yes|on)$/i.test(this.#env.HF_HUB_OFFLINE ?? '');
    if (now.state === 'downloading' || (now.state === 'missing' && now.reason === null && !offline)) {
      await this.download().catch(() => {});
    }
    return this.#state?.state === 'ready';
  }

  #set(state: ModelState): void {
    this.#state = state;
    for (const listener of this.#listeners) listener(state);
  }
}
