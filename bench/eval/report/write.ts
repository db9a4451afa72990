import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Result } from '../result.ts';
import { reliabilityPlot } from './plot.ts';
import { figuresBySet, isFreeRepeat, REPEATS, summarise } from './summary.ts';

/** The start and end of a long trace say the most. */
const TRACE_ENDS = 7;

export function passed(result: Result): boolean {
  return result.set === REPEATS ? isFreeRepeat(result) : result.success;
}

export function describeResult(result: Result, withTrace: boolean): string {
  const { set, id, goal, cause, trace, run } = result;
  const head = `${passed(result) ? 'pass' : 'FAIL'} ${set} ${id}: ${goal}`;
  if (!withTrace) return head;
  const lines =
    trace.length > 2 * TRACE_ENDS ? [...trace.slice(0, TRACE_ENDS), '  …', ...trace.slice(-TRACE_ENDS)] : trace;
  const why = passed(result) ? '' : (cause ?? 'it did not follow a routine');
  const foot = `  ${why}${run ? ` (${relative(process.cwd(), run)})` : ''}`;
  return [head, ...[...lines, foot].map((line) => `   ${line}`)].join('\n');
}

/** Writes `results.json`, `report.md` and `reliability.svg`, and gives the report. */
export function writeReport(folder: string, results: Result[]): string {
  const report = summarise(results);
  const decisions = results.filter(({ set }) => set !== REPEATS).flatMap((result) => result.decisions);
  writeFileSync(join(folder, 'results.json'), JSON.stringify({ figures: figuresBySet(results), results }, null, 1));
  writeFileSync(join(folder, 'report.md'), `${report}\n`);
  writeFileSync(join(folder, 'reliability.svg'), reliabilityPlot(decisions));
  return report;
}
