import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeFrame, FrameDecoder, FrameError, MAX_JSON_BYTES, MAX_PIXEL_BYTES } from './frames.ts';

const FUZZ = { seed: 7, numRuns: Number(process.env.FARTHING_FUZZ_RUNS ?? 200) };

/** What JSON cannot hold, such as -0, is not the codec's to keep. */
const json = fc.jsonValue({ maxDepth: 3, stringUnit: 'binary' }).map((value) => JSON.parse(JSON.stringify(value)));
const fields = fc.dictionary(fc.constantFrom('text', 'rects', 'window', '漢字'), json, { noNullPrototype: true });
const body = fc.oneof(
  fields,
  fc.tuple(fields, fc.uint8Array({ maxLength: 600, size: 'max' })).map(([rest, pixels]) => ({ ...rest, pixels })),
);
const message = fc.oneof(
  fields,
  fc.tuple(fc.nat(), body).map(([id, params]) => ({ id, params })),
  fc.tuple(fc.nat(), body).map(([id, result]) => ({ id, result })),
);
const cuts = fc.array(fc.nat(), { maxLength: 30 });

const stream = (messages: object[]) => Buffer.concat(messages.flatMap(encodeFrame));

function header(jsonBytes: number, pixelBytes: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeUInt32LE(jsonBytes, 0);
  bytes.writeUInt32LE(pixelBytes, 4);
  return bytes;
}

const frame = (text: string, pixels = '') =>
  Buffer.concat([header(Buffer.byteLength(text), pixels.length), Buffer.from(text + pixels)]);

function decode(bytes: Uint8Array, places: number[] = []): unknown[] {
  const decoder = new FrameDecoder();
  const ends = [...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  const messages = ends.flatMap((end, index) => decoder.push(bytes.subarray(ends[index - 1] ?? 0, end)));
  for (const { params, result } of messages as Record<string, { pixels?: unknown }>[]) {
    const part = params ?? result;
    // A Buffer does not equal a plain array of the same bytes.
    if (part?.pixels instanceof Uint8Array) part.pixels = new Uint8Array(part.pixels);
  }
  return messages;
}

test('any messages come back the same, wherever the stream is split', () => {
  fc.assert(
    fc.property(fc.array(message, { maxLength: 6 }), cuts, (messages, places) => {
      expect(decode(stream(messages), places)).toEqual(messages);
    }),
    FUZZ,
  );
});

test('a message is given on its last byte and not before', () => {
  fc.assert(
    fc.property(message, (sent) => {
      const decoder = new FrameDecoder();
      const counts = [...stream([sent])].map((byte) => decoder.push(Uint8Array.of(byte)).length);
      expect(counts.indexOf(1)).toBe(counts.length - 1);
    }),
    FUZZ,
  );
});

test('a damaged stream gives objects or a frame error, and nothing else', () => {
  const flips = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const flipped = fc.tuple(fc.array(message, { minLength: 1, maxLength: 3 }), flips).map(([messages, changes]) => {
    const bytes = stream(messages);
    for (const [place, byte] of changes) bytes[place % bytes.length] = byte;
    return bytes;
  });
  const framed = json.map((value) => frame(JSON.stringify(value)));
  fc.assert(
    fc.property(fc.oneof(flipped, framed, fc.uint8Array({ minLength: 8 })), (bytes) => {
      let messages: unknown[] = [];
      try {
        messages = new FrameDecoder().push(bytes);
      } catch (error) {
        expect(error).toBeInstanceOf(FrameError);
      }
      for (const read of messages) expect(Object.getPrototypeOf(read)).toBe(Object.prototype);
    }),
    FUZZ,
  );
});

test('text that a library printed into the stream is refused at once', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 8 }), cuts, (text, places) => {
      expect(() => decode(Buffer.from(text), places)).toThrow(FrameError);
    }),
    FUZZ,
  );
});

test('a frame over a limit is refused from its header alone', () => {
  const over = (limit: number) => fc.integer({ min: limit + 1, max: 2 ** 32 - 1 });
  fc.assert(
    fc.property(over(MAX_JSON_BYTES), over(MAX_PIXEL_BYTES), cuts, (jsonBytes, pixelBytes, places) => {
      expect(() => decode(header(jsonBytes, 0), places)).toThrow(`A message of ${jsonBytes} bytes is over the limit`);
      expect(() => decode(header(2, pixelBytes), places)).toThrow(`A picture of ${pixelBytes} bytes is over the limit`);
    }),
    FUZZ,
  );
  expect(decode(header(MAX_JSON_BYTES, MAX_PIXEL_BYTES))).toEqual([]);
});

test('a picture over the limit is not sent', () => {
  const pixels = new Uint8Array(MAX_PIXEL_BYTES + 1);
  expect(() => encodeFrame({ id: 1, result: { pixels } })).toThrow('is over the limit');
});

test.each([
  [frame('{"id":'), 'A frame does not hold JSON.'],
  [frame(''), 'A frame does not hold JSON.'],
  [frame('null'), 'A frame holds JSON that is not an object.'],
  [frame('{"id":1,"result":{}}', 'abc'), 'A frame has 3 bytes of pixels and no field for them.'],
])('a broken frame says what is wrong with it (%#)', (bytes, error) => {
  expect(() => decode(bytes)).toThrow(error);
});
