import { loadModel } from '../models/encoder/inference.ts';
import { serveCalls } from './worker-calls.ts';

let encode: Awaited<ReturnType<typeof loadModel>> | undefined;

serveCalls(async ({ models, texts }: { models: string; texts: string[] }) => {
  encode ??= await loadModel(models);
  const vectors: Float32Array[] = [];
  for (const text of texts) vectors.push(await encode(text));
  return vectors;
});
