/** What is left where a secret was. */

/** Alone, it stands for a secret that is not kept, and text that holds it is never typed. */
export const MASK = '••••';

/** Stands for one secret that a run keeps in memory, and is that secret again in a move. */
export const standIn = (number: number) => `${MASK}secret${number}`;
export const STAND_IN = new RegExp(`${MASK}secret\\d+`, 'g');

export const holdsStandIn = (text: string) => text.search(STAND_IN) >= 0;
export const holdsBareMask = (text: string) => text.replace(STAND_IN, '').includes(MASK);
/** A stand-in from another run, or one that a page has written, must not call up a secret of this one. */
export const withBareMasks = (text: string) => (text.includes(MASK) ? text.replace(STAND_IN, MASK) : text);

/** A `key` is for a program, and may be typed from a goal. A `password` or a `code` proves who a person is. */
export type SecretKind = 'key' | 'password' | 'code';

export interface SecretSpan {
  start: number;
  end: number;
  kind: SecretKind;
}

export type FindSecrets = (text: string) => SecretSpan[];

/** Where the last group of each match lies, without its quotes. The pattern needs the flags `d` and `g`. */
export function spansOf(
  text: string,
  pattern: RegExp,
  kind: SecretKind,
  accepts: (value: string, match: RegExpExecArray) => boolean = () => true,
): SecretSpan[] {
  // Nearly every text has no match, and `matchAll` would first copy the pattern.
  if (text.search(pattern) < 0) return [];
  return [...text.matchAll(pattern)].flatMap((match) => {
    const [start = 0, end = 0] = match.indices?.at(-1) ?? [];
    const quote = Number(/^["'“‘`].+["'”’`]$/s.test(text.slice(start, end)));
    const span = { start: start + quote, end: end - quote, kind };
    const value = text.slice(span.start, span.end);
    return value !== '' && !value.includes('•') && accepts(value, match) ? span : [];
  });
}

/** In order, with those that overlap made one, which is a key if any of them is. */
export function merged(spans: SecretSpan[]): SecretSpan[] {
  const apart: SecretSpan[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (!last || span.start >= last.end) apart.push({ ...span });
    else Object.assign(last, { end: Math.max(last.end, span.end), kind: span.kind === 'key' ? 'key' : last.kind });
  }
  return apart;
}

/** Changes every text in some JSON, but for those under the keys in `kept`. What does not change keeps its identity. */
export function withTexts<T>(data: T, change: (text: string) => string, kept?: ReadonlySet<string>): T {
  if (typeof data === 'string') return change(data) as T;
  if (typeof data !== 'object' || data === null) return data;
  let copy: T | undefined;
  for (const key in data) {
    const value = kept?.has(key) ? data[key] : withTexts(data[key], change, kept);
    if (Object.is(value, data[key])) continue;
    copy ??= (Array.isArray(data) ? [...data] : { ...data }) as T;
    copy[key] = value;
  }
  return copy ?? data;
}
