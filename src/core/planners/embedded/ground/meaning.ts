import type { Encoder } from '../encoder.ts';

/** Unrelated interface labels score up to about this cosine, and close paraphrases from about the second. */
const UNRELATED = 0.3;
const SAME = 0.8;
/** A new text costs about 10 ms. Callers ask about the likeliest labels first; the rest are compared by words alone. */
const MOST_TEXTS = 72;
const LONGEST_TEXT = 100;

/** Likeness of meaning for code that cannot wait: ask once to note the texts, `learn`, then ask again. */
export class Meaning {
  private readonly vectors = new Map<string, Float32Array>();
  private readonly wanted = new Set<string>();

  /** From 0, unrelated or not yet learned, to 1. */
  likeness(a: string, b: string): number {
    const [u, v] = [this.vectorOf(a), this.vectorOf(b)];
    if (!u || !v) return 0;
    let cosine = 0;
    for (let i = 0; i < u.length; i++) cosine += (u[i] as number) * (v[i] as number);
    return Math.min(Math.max((cosine - UNRELATED) / (SAME - UNRELATED), 0), 1);
  }

  /** False when the model is not on this machine. */
  async learn(encoder: Encoder, signal: AbortSignal): Promise<boolean> {
    const texts = [...this.wanted];
    const vectors = texts.length > 0 ? await encoder.embed(texts, signal) : [];
    for (const [i, vector] of (vectors ?? []).entries()) this.vectors.set(texts[i] as string, vector);
    return vectors !== null;
  }

  private vectorOf(text: string): Float32Array | undefined {
    const key = text.trim().toLowerCase();
    if (key && key.length <= LONGEST_TEXT && this.wanted.size < MOST_TEXTS) this.wanted.add(key);
    return this.vectors.get(key);
  }
}
