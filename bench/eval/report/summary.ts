import { type Cause, type Result, STAGE_OF } from '../result.ts';
import { calibrationError, calibrationInterval, type Share, shareOf } from './statistics.ts';

/** The set of the second runs that `--repeat` makes. */
export const REPEATS = 'repeat';

export function percent({ count, of, low, high }: Share): string {
  const [share, from, to] = [count / of, low, high].map((value) => (value * 100).toFixed(1));
  return of === 0 ? 'none' : `${share}% (${count}/${of}; ${from}–${to})`;
}

export function table(head: string[], rows: (string | number)[][]): string {
  if (rows.length === 0) return '';
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function grouped<T>(results: T[], keysOf: (result: T) => string[]): [string, T[]][] {
  const keys = new Set(results.flatMap(keysOf));
  return [...keys].map((key) => [key, results.filter((result) => keysOf(result).includes(key))]);
}

export function figuresOf(results: Result[]) {
  const runs = results.map((result) => result.decisions);
  return {
    success: shareOf(results, (result) => result.success),
    offered: shareOf(runs.flat(), (decision) => decision.offered),
    falseDone: shareOf(
      results.filter((result) => result.outcome === 'done'),
      (result) => result.falseDone,
    ),
    owned: shareOf(
      results.filter((result) => result.achieved),
      (result) => result.outcome === 'done',
    ),
    ece: { value: calibrationError(runs.flat()), ...calibrationInterval(runs) },
    usd: results.reduce((sum, result) => sum + result.usd, 0),
  };
}

/** The figures of each set, and of all first runs together. */
export function figuresBySet(results: Result[]): Record<string, ReturnType<typeof figuresOf>> {
  const first = results.filter((result) => result.set !== REPEATS);
  const sets = grouped(first, (result) => [result.set]);
  const own = first.filter((result) => result.set === 'dev' || result.set === 'held-out');
  if (new Set(own.map((result) => result.set)).size > 1) sets.push(['dev and held-out', own]);
  if (sets.length > 1) sets.push(['all', first]);
  return Object.fromEntries(sets.map(([set, members]) => [set, figuresOf(members)]));
}

/** Markdown tables. Intervals are 95%. */
export function summarise(results: Result[]): string {
  const first = results.filter((result) => result.set !== REPEATS);
  const repeats = results.filter((result) => result.set === REPEATS);
  const sets = Object.entries(figuresBySet(results)).map(([set, { success, offered, falseDone, owned, ece, usd }]) => [
    set,
    ...[success, offered, falseDone, owned].map(percent),
    offered.of === 0 ? 'none' : `${ece.value.toFixed(3)} (${ece.low.toFixed(3)}–${ece.high.toFixed(3)})`,
    `$${usd.toFixed(4)}`,
  ]);
  const skills = grouped(first, (result) => result.skills).map(([skill, members]) => [
    skill,
    percent(shareOf(members, (result) => result.success)),
  ]);
  const causes = grouped(first, ({ cause }) => (cause ? [cause] : []))
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([cause, members]) => {
      const where = grouped(members, ({ id }) => [id.replace(/[#.].*/, '')]);
      const names = where.map(([name, { length }]) => (length > 1 ? `${name} ×${length}` : name));
      return [cause, STAGE_OF[cause as Cause], members.length, names.join(', ')];
    });
  const varied = repeats.filter(({ id, goal }) => first.some((one) => one.id === id && one.goal !== goal));
  const repeated = [
    ['succeeded', percent(shareOf(repeats, (result) => result.success))],
    ['succeeded by routine alone, at $0', percent(shareOf(repeats, isFreeRepeat))],
    ['had new values, and succeeded with no call', percent(shareOf(varied, ({ success, calls }) => success && !calls))],
  ];
  return [
    table(
      ['Set', 'Success', 'Right move offered', '`done` that was false', 'Met, and said `done`', 'ECE', 'Cost'],
      sets,
    ),
    table(['Solved goals, repeated', 'Share'], repeats.length > 0 ? repeated : []),
    table(['Skill', 'Success'], skills),
    table(['Cause of failure', 'Stage', 'Goals', 'Which'], causes),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function isFreeRepeat(result: Result): boolean {
  return result.success && result.byRoutine && result.usd === 0;
}
