import { setFlagsFromString } from 'node:v8';
import { loadModel, type Model } from '../models/encoder/inference.ts';
import { serveThread } from './threads/thread.ts';

interface EncoderCall {
  models: string;
  heads: string;
  wanted: keyof Model;
  texts: string[];
}

// At V8's own budget it optimises much of the runtime that runs only once, which takes three quarters of a first goal's
// processor time. Electron's flags cannot be changed once it runs.
if (!process.versions.electron) setFlagsFromString('--wasm-tiering-budget=100000000');

let model: Model | undefined;
let last: Promise<unknown> = Promise.resolve();

/** A session takes one run at a time. */
function encode(_: AbortSignal, { models, heads, wanted, texts }: EncoderCall): Promise<object[]> {
  const work = last.then(async () => {
    model ??= await loadModel(models, heads);
    const results = [];
    for (const text of texts) results.push(await model[wanted](text));
    return results;
  });
  last = work.catch(() => {});
  return work;
}

export type EncoderService = { encode: typeof encode };

serveThread({ encode });
