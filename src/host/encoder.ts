import { readFile } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { Fault, messageOf } from '../core/errors.ts';
import type { Encoder } from '../core/planners/embedded/encoder.ts';
import type { Language, Vector } from '../core/reader/language.ts';
import { Phrases } from '../core/reader/phrases.ts';
import type { Model } from '../models/encoder/inference.ts';
import { downloadModel, FILES, MODEL, missingFiles } from '../models/encoder/model-files.ts';
import type { EncoderService } from './encoder.worker.ts';
import { modelsFolder, resourcePath } from './paths.ts';
import { Thread } from './threads/thread.ts';

/** 1.5 KB each. */
const MAX_CACHED = 8000;

export type ModelState =
  { state: 'ready' } | { state: 'downloading'; fraction: number } | { state: 'missing'; reason: string | null };

async function loadPhrases(): Promise<Phrases> {
  const read = (ending: string) => readFile(resourcePath('reader', `phrases.generated.${ending}`));
  const [contents, vectors] = await Promise.all([read('json'), read('bin')]);
  return new Phrases(JSON.parse(contents.toString()), new Int8Array(vectors));
}

/** The sentence encoder: downloaded on first use, run in a worker, and cached by text. */
export class LocalEncoder implements Encoder {
  readonly fingerprint = `${MODEL}@${FILES.weights.sha256.slice(0, 8)}`;
  readonly #env: NodeJS.ProcessEnv;
  readonly #models: string;
  readonly #used: () => void;
  readonly #worker = new Thread<EncoderService>('encoder.worker');
  readonly #cache = new LRUCache<string, object>({ max: MAX_CACHED });
  readonly #listeners = new Set<(state: ModelState) => void>();
  readonly #closing = new AbortController();
  #state: ModelState | null = null;
  #phrases: Promise<Phrases> | undefined;
  #download: Promise<void> | null = null;

  /** `used` is told whenever the model has run. */
  constructor(env: NodeJS.ProcessEnv = process.env, used = () => {}) {
    this.#used = used;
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

  embed(texts: string[]): Promise<Float32Array[] | null> {
    return this.#ask('topic', texts).catch(() => null);
  }

  /** Needs no model. */
  phrases(): Promise<Phrases> {
    this.#phrases ??= loadPhrases();
    return this.#phrases;
  }

  /** Null when the model is not on this machine. */
  async language(): Promise<Language | null> {
    if (!(await this.embed([''])) || !(await this.#ready())) return null;
    const phrases = await this.phrases();
    return {
      phrases,
      tag: async (text) => (await this.#ask('tag', [text]))[0] ?? [],
      topics: (texts) => this.#ask('topic', texts),
      senses: async (texts) => {
        const known = texts.map((text) => phrases.senseOf(text));
        const fresh = await this.#ask(
          'sense',
          texts.filter((_, at) => !known[at]),
        );
        return known.map((sense) => sense ?? (fresh.shift() as Vector));
      },
    };
  }

  /** Gives the model's memory back until it is next needed. */
  rest(): Promise<void> {
    this.#phrases = undefined;
    this.#cache.clear();
    return this.#worker.rest();
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#worker.close();
  }

  async #ask<Wanted extends keyof Model>(wanted: Wanted, texts: string[]) {
    const keyOf = (text: string) => `${wanted} ${text}`;
    const found = new Map(texts.map((text) => [text, this.#cache.get(keyOf(text))]));
    const fresh = [...found.keys()].filter((text) => !found.get(text));
    if (fresh.length > 0) {
      if (!(await this.#ready())) throw new Fault('not-ready', 'The sentence model is not on this machine.');
      const call = { models: this.#models, heads: resourcePath('reader'), wanted, texts: fresh };
      const results = await this.#worker.call('encode', undefined, call).catch((error) => {
        const reason = `The sentence model did not load: ${messageOf(error)}`;
        this.#set({ state: 'missing', reason });
        throw new Fault('not-ready', reason);
      });
      this.#used();
      for (const [index, text] of fresh.entries()) found.set(text, results[index]);
    }
    for (const [text, result] of found) this.#cache.set(keyOf(text), result);
    return texts.map((text) => found.get(text) as Awaited<ReturnType<Model[Wanted]>>);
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
