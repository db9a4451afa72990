import { encode } from 'fast-png';
import type { Picture } from '../../core/perceive/perceiver.ts';
import { serveThread } from '../threads/thread.ts';

function toPng(_: AbortSignal, { width, height, pixels }: Picture): Uint8Array {
  const data = new Uint8Array(width * height * 3);
  for (let from = 0, to = 0; to < data.length; from += 4, to += 3) {
    data[to] = pixels[from + 2] ?? 0;
    data[to + 1] = pixels[from + 1] ?? 0;
    data[to + 2] = pixels[from] ?? 0;
  }
  // Screens are mostly flat colour, so the quickest level already compresses them well.
  return encode({ width, height, data, channels: 3 }, { zlib: { level: 1 } });
}

export type PngService = { toPng: typeof toPng };

serveThread({ toPng });
