import { loadModel, type Model } from '../models/encoder/inference.ts';
import { serveCalls } from './worker-calls.ts';

export interface EncoderCall {
  models: string;
  heads: string;
  wanted: keyof Model;
  texts: string[];
}

let model: Model | undefined;

serveCalls(async ({ models, heads, wanted, texts }: EncoderCall) => {
  model ??= await loadModel(models, heads);
  const results = [];
  for (const text of texts) results.push(await model[wanted](text));
  return results;
});
