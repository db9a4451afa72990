import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { meanOf, type TaggedWord, type Vector } from '../../core/reader/language.ts';
import { FILES, isIntact, localPath, MIDDLE, type ModelFile } from './model-files.ts';
import { piecesIn } from './pieces.ts';

/** Labels and clauses are short; what lies past their limit adds time and no meaning. */
const MOST_PIECES = { label: 48, goal: 384 };

async function readChecked(models: string, file: ModelFile): Promise<Buffer> {
  const path = localPath(models, file);
  const bytes = await readFile(path);
  if (isIntact(file, bytes)) return bytes;
  await rm(path, { force: true });
  throw new Error(`${path} did not match its checksum and was removed.`);
}

export interface Model {
  /** The encoder's own unit vector. */
  topic(text: string): Promise<Vector>;
  sense(text: string): Promise<Vector>;
  tag(text: string): Promise<TaggedWord[]>;
}

/** Protocol buffers merge when joined, so this adds to the model (field 7) an output (12) of this name (1). */
function withOutput(model: Buffer, name: string): Buffer {
  const field = (number: number, bytes: Buffer) => Buffer.concat([Buffer.of((number << 3) | 2, bytes.length), bytes]);
  return Buffer.concat([model, field(7, field(12, field(1, Buffer.from(name))))]);
}

const rowOf = (values: number[]) => new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);

/** The vector of each piece. */
function rowsOf(tensor: Tensor | undefined): Vector[] {
  const { data, dims = [] } = tensor ?? {};
  if (!(data instanceof Float32Array)) throw new Error('The sentence model gave no vectors.');
  const width = dims.at(-1) ?? data.length;
  return Array.from({ length: data.length / width }, (_, at) => data.slice(at * width, (at + 1) * width));
}

/**
 * Loads the encoder, and on first use the heads in the folder `heads`. Texts are never batched: the encoder is quantised
 * over each whole input, so a vector would depend on its neighbours, and replay would not be exact.
 */
export async function loadModel(models: string, heads: string): Promise<Model> {
  const json = async (file: ModelFile) => JSON.parse((await readChecked(models, file)).toString());
  const tokenizer = new Tokenizer(await json(FILES.tokenizer), await json(FILES.tokenizerConfig));
  env.wasm.numThreads = 1;
  const load = (bytes: Buffer) => InferenceSession.create(bytes, { logSeverityLevel: 3 });
  const encoder = await load(withOutput(await readChecked(models, FILES.weights), MIDDLE));
  const sessions: Record<string, InferenceSession> = {};
  const head = async (name: string) => {
    sessions[name] ??= await load(await readFile(join(heads, `${name}.generated.onnx`)));
    return sessions[name];
  };
  const statesOf = async (ids: number[], layer = 'last_hidden_state') => {
    const [attention_mask, token_type_ids] = [rowOf(ids.map(() => 1)), rowOf(ids.map(() => 0))];
    return (await encoder.run({ input_ids: rowOf(ids), attention_mask, token_type_ids }))[layer] as Tensor;
  };
  return {
    topic: async (text) => meanOf(rowsOf(await statesOf(piecesIn(text, tokenizer, MOST_PIECES.label).ids))),
    async sense(text) {
      const { ids } = piecesIn(text, tokenizer, MOST_PIECES.label);
      const { sense } = await (await head('sense')).run({ states: await statesOf(ids), ids: rowOf(ids) });
      return meanOf(rowsOf(sense));
    },
    async tag(text) {
      const { ids, shapes, words } = piecesIn(text, tokenizer, MOST_PIECES.goal);
      const inputs = { states: await statesOf(ids, MIDDLE), shapes: rowOf(shapes) };
      const scores = await (await head('tagger')).run(inputs);
      const [kinds, parts, starts, roles, intents] = ['kinds', 'parts', 'starts', 'roles', 'intents'].map((name) =>
        rowsOf(scores[name]),
      );
      return words.map(({ piece, ...place }) => {
        const of = (rows: Vector[] | undefined) => rows?.[piece] as Vector;
        return {
          ...place,
          kinds: of(kinds),
          parts: of(parts),
          starts: of(starts),
          role: of(roles),
          intent: of(intents),
        };
      });
    },
  };
}
