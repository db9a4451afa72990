import { setFlagsFromString } from 'node:v8';
import { loadModel, type Model } from '../models/encoder/inference.ts';
import { serveCalls } from './worker-calls.ts';

export interface EncoderCall {
  models: string;
  heads: string;
  wanted: keyof Model;
  texts: string[];
}

// At V8's own budget it optimises much of the runtime that runs only once, which takes three quarters of a first goal's
// processor time. Electron's flags cannot be changed once it runs.
if (!process.versions.electron) setFlagsFromString('--wasm-tiering-budget=100000000');

let model: Model | undefined;

serveCalls(async ({ models, heads, wanted, texts }: EncoderCall) => {
  model ??= await loadModel(models, heads);
  const results = [];
  for (const text of texts) results.push(await model[wanted](text));
  return results;
});
