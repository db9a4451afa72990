import type { Facts } from '../snapshot.ts';

const SYMBOLS: Record<string, string> = {
  $: 'USD',
  '€': 'EUR',
  '£': 'GBP',
  '¥': 'JPY',
  '₹': 'INR',
  '₩': 'KRW',
  '₽': 'RUB',
  R$: 'BRL',
  US$: 'USD',
  A$: 'AUD',
  C$: 'CAD',
  zł: 'PLN',
};
const CURRENCY = String.raw`(?:US|[RAC])?\$|[€£¥₹₩₽]|zł|(?<![A-Za-z])(?:USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|INR|KRW|SEK|NOK|DKK|PLN|BRL|MXN)(?![A-Za-z])`;
const NUMBER = String.raw`\d{1,3}(?:[ '’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+`;
const PRICE_AFTER_SIGN = new RegExp(
  `(?<minus>(?<!\\w)[-−(])?(?<currency>${CURRENCY}) ?(?<inner>[-−])?(?<number>${NUMBER})(?<scale>[kKM]\\b)?`,
);
const PRICE_BEFORE_SIGN = new RegExp(`(?<minus>(?<!\\w)[-−])?(?<number>${NUMBER}) ?(?<currency>${CURRENCY})(?! ?\\d)`);
/** A number alone, after a caption or before a unit: `Total: 12`, `4.5 stars`, `20%`. */
const QUANTITY = new RegExp(
  `^(?:[^\\d:]{1,30}: ?)?(?:(?<minus>[-−])|\\+)?(?<number>${NUMBER}) ?(?<unit>%|°?\\p{L}{1,12})?$`,
  'u',
);
const SCALES: Record<string, number> = {
  k: 1e3,
  K: 1e3,
  M: 1e6,
  kB: 1e3,
  KB: 1e3,
  MB: 1e6,
  GB: 1e9,
  TB: 1e12,
  KiB: 2 ** 10,
  MiB: 2 ** 20,
  GiB: 2 ** 30,
};

export type DecimalMark = '.' | ',';

/** The decimal mark that a screen's own numbers show, which settles `1,250` and `1.250`. */
export function decimalMarkOf(texts: string[]): DecimalMark {
  const count = (pattern: RegExp) => texts.filter((text) => pattern.test(text)).length;
  return count(/\d,\d\d(?![\d,])/) > count(/(?<![\d.])[\d,]+\.\d\d?(?![\d.])/) ? ',' : '.';
}

function parseNumber(written: string, usual: DecimalMark): number | null {
  const [whole = '', ...groups] = written.replace(/[ '’]/g, '').split(/[.,]/);
  const marks = written.match(/[.,]/g) ?? [];
  const last = marks.at(-1);
  const alone = marks.length === 1 && (groups[0]?.length !== 3 || last === usual || !/^[1-9]\d{0,2}$/.test(whole));
  const fraction = alone || marks.some((mark) => mark !== last) ? groups.pop() : '0';
  // Thousands come in threes, or in twos before the last as in India. Anything else is a version or an address.
  if (groups.some((group, at) => group.length !== 3 && (at === groups.length - 1 || group.length !== 2))) return null;
  return Number(`${whole}${groups.join('')}.${fraction}`);
}

/** The price in a text, or the quantity that the text is. */
export function amountIn(text: string, usual: DecimalMark = '.'): Facts['amount'] {
  const found = (PRICE_BEFORE_SIGN.exec(text) ?? PRICE_AFTER_SIGN.exec(text) ?? QUANTITY.exec(text))?.groups;
  const size = found?.number ? parseNumber(found.number, usual) : null;
  if (!found || size === null) return undefined;
  // Accounts put a loss in brackets, and prose puts any price in them.
  const negative = found.inner || (found.minus === '(' ? /^\(.*\)$/.test(text) : found.minus);
  const unit = found.scale ?? found.unit ?? '';
  const value = size * (Object.hasOwn(SCALES, unit) ? (SCALES[unit] ?? 1) : 1) * (negative ? -1 : 1);
  return { value, currency: found.currency ? (SYMBOLS[found.currency] ?? found.currency) : null };
}
