/**
 * Messages on a byte stream. A frame is two little-endian 32-bit lengths, that much JSON, then that many bytes: the
 * `pixels` field of the message's `params` or `result`, which stands in the JSON as `true`.
 */
export const MAX_JSON_BYTES = 64 * 1024 * 1024;
/** A 6K display in BGRA is 82 MB. */
export const MAX_PIXEL_BYTES = 128 * 1024 * 1024;

const HEADER_BYTES = 8;
const BODIES = ['params', 'result'] as const;

type Fields = Record<string, unknown>;

export class FrameError extends Error {
  override readonly name = 'FrameError';
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function checkSizes(json: number, pixels: number): void {
  if (json > MAX_JSON_BYTES) throw new FrameError(`A message of ${json} bytes is over the limit of ${MAX_JSON_BYTES}.`);
  if (pixels > MAX_PIXEL_BYTES) {
    throw new FrameError(`A picture of ${pixels} bytes is over the limit of ${MAX_PIXEL_BYTES}.`);
  }
}

/** The chunks to write, in order. Pixels are not copied. */
export function encodeFrame(message: object): Uint8Array[] {
  const fields: Fields = { ...message };
  let pixels: Uint8Array = new Uint8Array(0);
  for (const key of BODIES) {
    const body = fields[key];
    if (isFields(body) && body.pixels instanceof Uint8Array) {
      pixels = body.pixels;
      fields[key] = { ...body, pixels: true };
    }
  }
  const json = Buffer.from(JSON.stringify(fields));
  checkSizes(json.length, pixels.length);
  const head = Buffer.allocUnsafe(HEADER_BYTES + json.length);
  head.writeUInt32LE(json.length, 0);
  head.writeUInt32LE(pixels.length, 4);
  json.copy(head, HEADER_BYTES);
  return pixels.length > 0 ? [head, pixels] : [head];
}

/** Takes chunks as they arrive and gives back the messages that they complete. Throws `FrameError` on damage. */
export class FrameDecoder {
  #chunks: Uint8Array[] = [];
  #length = 0;
  #needed = HEADER_BYTES;

  push(chunk: Uint8Array): unknown[] {
    this.#chunks.push(chunk);
    this.#length += chunk.length;
    if (this.#length < this.#needed) return [];

    let bytes = Buffer.concat(this.#chunks);
    const messages: unknown[] = [];
    this.#needed = HEADER_BYTES;
    while (bytes.length >= HEADER_BYTES) {
      const json = bytes.readUInt32LE(0);
      const pixels = bytes.readUInt32LE(4);
      checkSizes(json, pixels);
      const end = HEADER_BYTES + json + pixels;
      if (bytes.length < end) {
        this.#needed = end;
        break;
      }
      messages.push(parse(bytes.toString('utf8', HEADER_BYTES, end - pixels), bytes.subarray(end - pixels, end)));
      bytes = bytes.subarray(end);
    }
    this.#chunks = bytes.length > 0 ? [bytes] : [];
    this.#length = bytes.length;
    return messages;
  }
}

function parse(json: string, pixels: Uint8Array): unknown {
  let message: unknown;
  try {
    message = JSON.parse(json);
  } catch {
    throw new FrameError('A frame does not hold JSON.');
  }
  if (!isFields(message)) throw new FrameError('A frame holds JSON that is not an object.');
  const body = BODIES.map((key) => message[key]).find((body) => isFields(body) && body.pixels === true);
  if (isFields(body)) body.pixels = pixels;
  else if (pixels.length > 0) {
    throw new FrameError(`A frame has ${pixels.length} bytes of pixels and no field for them.`);
  }
  return message;
}
