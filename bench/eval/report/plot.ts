import type { Graded } from '../result.ts';
import { calibrationError, reliability } from './statistics.ts';

const SIDE = 320;
const MARGIN = 56;
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];

const x = (share: number) => (MARGIN + share * SIDE).toFixed(1);
const y = (share: number) => (MARGIN + (1 - share) * SIDE).toFixed(1);

/** Accuracy against confidence. Each point is a bin, with its 95% interval and its number of decisions. */
export function reliabilityPlot(decisions: Graded[]): string {
  const size = SIDE + 2 * MARGIN;
  const title = `ECE ${calibrationError(decisions).toFixed(3)} over ${decisions.length} decisions`;
  const grid = TICKS.map(
    (tick) =>
      `<path d="M${x(tick)} ${y(0)}V${y(1)}M${x(0)} ${y(tick)}H${x(1)}" stroke="#e4e4e4"/>` +
      `<text x="${x(tick)}" y="${y(-0.06)}">${tick}</text><text x="${x(-0.05)}" y="${y(tick - 0.012)}">${tick}</text>`,
  );
  const points = reliability(decisions).map(
    ({ confidence, right }) =>
      `<path d="M${x(confidence)} ${y(right.low)}V${y(right.high)}" stroke="#b4561e"/>` +
      `<circle cx="${x(confidence)}" cy="${y(right.count / right.of)}" r="4" fill="#b4561e"/>` +
      `<text x="${x(confidence)}" y="${y(right.high + 0.02)}" font-size="10">${right.of}</text>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" width="${size}" role="img" font-family="sans-serif" font-size="12" text-anchor="middle">
<title>Reliability: ${title}</title>
<rect width="${size}" height="${size}" fill="#fff"/>
${grid.join('\n')}
<path d="M${x(0)} ${y(0)}L${x(1)} ${y(1)}" stroke="#888" stroke-dasharray="4 4"/>
${points.join('\n')}
<text x="${x(0.5)}" y="24" font-size="14">${title}</text>
<text x="${x(0.5)}" y="${y(-0.13)}">Confidence</text>
<text transform="translate(16 ${y(0.5)}) rotate(-90)">Share of decisions that were right</text>
</svg>
`;
}
