import { readFile, rm } from 'node:fs/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { FILES, isIntact, localPath, type ModelFile } from './model-files.ts';

/** Labels and clauses are short; what lies past this adds time and no meaning. */
const MAX_TOKENS = 48;

async function readChecked(models: string, file: ModelFile): Promise<Buffer> {
  const path = localPath(models, file);
  const bytes = await readFile(path);
  if (isIntact(file, bytes)) return bytes;
  await rm(path, { force: true });
  throw new Error(`${path} did not match its checksum and was removed.`);
}

/**
 * Loads the model, and gives a function from a text to its unit vector. Texts are never batched: the model is
 * quantised over each whole input, so a vector would depend on its neighbours, and replay would not be exact.
 */
export async function loadModel(models: string): Promise<(text: string) => Promise<Float32Array>> {
  const json = async (file: ModelFile) => JSON.parse((await readChecked(models, file)).toString());
  const tokenizer = new Tokenizer(await json(FILES.tokenizer), await json(FILES.tokenizerConfig));
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(await readChecked(models, FILES.weights), { logSeverityLevel: 3 });

  return async (text) => {
    const all: number[] = tokenizer.encode(text).ids;
    const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;
    const row = (values: number[]) => new Tensor('int64', BigInt64Array.from(values, BigInt), [1, ids.length]);
    const outputs = await session.run({
      input_ids: row(ids),
      attention_mask: row(ids.map(() => 1)),
      token_type_ids: row(ids.map(() => 0)),
    });
    const states = outputs.last_hidden_state?.data;
    if (!(states instanceof Float32Array)) throw new Error('The sentence model gave no hidden states.');
    const sum = new Float32Array(states.length / ids.length);
    states.forEach((value, index) => {
      sum[index % sum.length] = (sum[index % sum.length] ?? 0) + value;
    });
    const length = Math.hypot(...sum);
    return sum.map((value) => value / length);
  };
}
