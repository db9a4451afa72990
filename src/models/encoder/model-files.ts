import { createHash } from 'node:crypto';
import { mkdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { Fault, messageOf } from '../../core/errors.ts';

export const MODEL = 'Xenova/all-MiniLM-L6-v2';

export const FILES = {
  tokenizerConfig: {
    path: 'tokenizer_config.json',
    bytes: 366,
    sha256: '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
  },
  tokenizer: {
    path: 'tokenizer.json',
    bytes: 711_661,
    sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
  },
  weights: {
    path: 'onnx/model_quantized.onnx',
    bytes: 22_972_370,
    sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
  },
};
export type ModelFile = (typeof FILES)[keyof typeof FILES];

/** The states after the second of the model's six layers, which the tagger takes. */
export const MIDDLE = '/encoder/layer.1/output/LayerNorm/Add_1_output_0';

/** A download that sends nothing for this long has stalled. */
const SILENCE_MS = 60_000;

export function localPath(models: string, file: ModelFile): string {
  return join(models, basename(MODEL), basename(file.path));
}

export function isIntact(file: ModelFile, bytes: Uint8Array): boolean {
  return createHash('sha256').update(bytes).digest('hex') === file.sha256;
}

export async function missingFiles(models: string): Promise<ModelFile[]> {
  const files = Object.values(FILES);
  const found = await Promise.all(files.map((file) => stat(localPath(models, file)).catch(() => null)));
  return files.filter((file, index) => found[index]?.size !== file.bytes);
}

export interface DownloadOptions {
  /** The hub's address. */
  hub?: string;
  onProgress?(fraction: number): void;
  signal?: AbortSignal;
}

async function fetchFile(url: string, file: ModelFile, onChunk: (bytes: number) => void, signal?: AbortSignal) {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error('the download stalled')), SILENCE_MS);
  try {
    const response = await fetch(url, {
      signal: AbortSignal.any(signal ? [signal, stalled.signal] : [stalled.signal]),
    });
    if (!response.ok || !response.body) throw new Error(`the hub answered ${response.status}`);
    const chunks: Uint8Array[] = [];
    const reader = response.body.getReader();
    for (let size = 0; size <= file.bytes; ) {
      const { value } = await reader.read();
      if (!value) break;
      timer.refresh();
      chunks.push(value);
      size += value.length;
      onChunk(value.length);
    }
    await reader.cancel();
    const bytes = Buffer.concat(chunks);
    if (!isIntact(file, bytes)) throw new Error(`${file.path} does not match its checksum`);
    return bytes;
  } finally {
    clearTimeout(timer);
  }
}

/** Fetches what is missing. A file is in place only once its checksum has matched. */
export async function downloadModel(models: string, { hub, onProgress, signal }: DownloadOptions = {}): Promise<void> {
  const files = await missingFiles(models);
  const total = files.reduce((sum, file) => sum + file.bytes, 0);
  let received = 0;
  const onChunk = (bytes: number) => {
    received += bytes;
    onProgress?.(Math.min(1, received / total));
  };
  try {
    for (const file of files) {
      const url = `${(hub || 'https://huggingface.co').replace(/\/$/, '')}/${MODEL}/resolve/main/${file.path}`;
      const bytes = await fetchFile(url, file, onChunk, signal);
      await mkdir(join(models, basename(MODEL)), { recursive: true });
      await writeFileAtomic(localPath(models, file), bytes);
    }
  } catch (error) {
    throw new Fault(
      'not-ready',
      `The sentence model could not be downloaded (${messageOf(error)}), so goals are matched by their words alone: try \`farthing download\` later.`,
    );
  }
}
