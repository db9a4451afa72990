import marshall from '@homebridge/dbus-native/lib/marshall.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { socketPath } from './connection.ts';
import { Reader, Writer } from './wire.ts';

const text = fc.string({ unit: 'grapheme' }).filter((value) => !value.includes('\0'));
// The other library writes a negative zero as zero.
const real = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const SIGNATURE = 'ysa(iad)ba{ss}u';
const values = fc.tuple(
  fc.nat(255),
  text,
  fc.array(fc.tuple(fc.integer(), fc.array(real))),
  fc.boolean(),
  fc.array(fc.tuple(text, text)),
  fc.nat(),
);

test('values are written byte for byte as an independent library writes them, and read back', () => {
  const writer = new Writer();
  fc.assert(
    fc.property(values, (written) => {
      writer.write(SIGNATURE, written);
      const bytes = writer.drain();
      expect(bytes).toEqual(marshall(SIGNATURE, written));
      expect(new Reader(bytes).read(SIGNATURE)).toEqual(written);
    }),
    { seed: 1 },
  );
});

test('a message is aligned from its own start, and a large one makes the buffer grow', () => {
  const writer = new Writer();
  const long = 'x'.repeat(100_000);
  writer.write('y', [1]);
  writer.begin();
  writer.write('sv', [long, { signature: 'd', value: 0.5 }]);
  expect(new Reader(writer.drain().subarray(1)).read('sv')).toEqual([long, 0.5]);
});

test('a big-endian peer is understood', () => {
  expect(new Reader(Buffer.from([0, 0, 0, 2, 0x68, 0x69, 0, 0, 0xff, 0xff, 0xff, 0xfe]), false).read('si')).toEqual([
    'hi',
    -2,
  ]);
});

test('only local addresses are followed', () => {
  expect(socketPath('unix:path=/run/a%20b,guid=1')).toBe('/run/a b');
  expect(socketPath('unix:guid=1,abstract=/tmp/x')).toBe('\0/tmp/x');
  expect(socketPath('tcp:host=example.invalid,port=1')).toBeNull();
});
