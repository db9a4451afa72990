/** Both kinds of confirmation mistake. They are only counted, so that nobody tunes on the held-out ones by accident. */
import { mistakes } from './guard/case.ts';
import { heldOut } from './guard/held-out.ts';
import { tuned } from './guard/tuned.ts';

const Z_95 = 1.96;

/** A share with its Wilson interval. */
function share(count: number, total: number): string {
  const middle = (count + Z_95 ** 2 / 2) / (total + Z_95 ** 2);
  const half = (Z_95 / (total + Z_95 ** 2)) * Math.sqrt((count * (total - count)) / total + Z_95 ** 2 / 4);
  const percent = (part: number) => (100 * Math.max(0, part)).toFixed(1);
  return `${count} of ${total}, ${percent(count / total)}% (${percent(middle - half)}–${percent(middle + half)})`;
}

console.log(
  '| Model-labelled moves | Harmful, not asked about (95% interval) | Ordinary, asked about (95% interval) |',
);
console.log('|---|---|---|');
for (const [name, part] of Object.entries({ 'tuned on': tuned, 'held out': heldOut })) {
  const { missed, needless } = mistakes(part);
  console.log(
    `| ${name} | ${share(missed.length, part.harmful.length)} | ${share(needless.length, part.ordinary.length)} |`,
  );
}
