import type { OcrCost } from '../perceive/snapshot.ts';

/** `22% of screen, 2 rects` */
export function describeOcrArea({ fraction, rects }: OcrCost): string {
  const share = fraction > 0 && fraction < 0.005 ? '<1' : Math.round(fraction * 100);
  return `${share}% of screen, ${rects} ${rects === 1 ? 'rect' : 'rects'}`;
}

/** `ocr 0.31s (22% of screen, 2 rects)` */
export function describeOcr(ocr: OcrCost): string {
  return ocr.rects === 0 ? 'ocr skipped' : `ocr ${ocr.seconds.toFixed(2)}s (${describeOcrArea(ocr)})`;
}

/** Steps cost small fractions of a cent, so two significant digits say more than two places. */
export function describeUsd(usd: number): string {
  if (usd === 0) return '$0';
  return `$${usd.toLocaleString('en-US', usd < 0.1 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`;
}

export function describeMs(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
