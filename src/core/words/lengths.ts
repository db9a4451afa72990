const MILLIMETRES: [RegExp, number][] = [
  [/^(?:mm|millimet(?:re|er)s?)$/, 1],
  [/^(?:cm|centimet(?:re|er)s?)$/, 10],
  [/^(?:in|inch(?:es)?|["″”])$/, 25.4],
  [/^(?:pt|points?)$/, 25.4 / 72],
];

function lengthIn(text: string) {
  const [, whole, decimals = '', unit = ''] = /^(-?\d+)(?:[.,](\d+))?\s*(\S+)$/.exec(text.trim().toLowerCase()) ?? [];
  const size = MILLIMETRES.find(([name]) => name.test(unit))?.[1];
  return size && { number: Number(`${whole}.${decimals}`), places: decimals.length, size };
}

/** A length in the unit that a field shows: `3 cm` for `0.79″` is 1.18. Null unless they are lengths in two units. */
export function inUnitOf(shown: string, given: string): number | null {
  const [field, length] = [lengthIn(shown), lengthIn(given)];
  if (!field || !length || field.size === length.size) return null;
  return Number(((length.number * length.size) / field.size).toFixed(Math.max(field.places, 2)));
}
