import { calibrationError, shareOf } from '../eval/report/statistics.ts';
import { grouped, percent, table } from '../eval/report/summary.ts';
import type { Attempted } from './attempt.ts';
import { STAGES } from './blame.ts';
import { HELD_OUT } from './job.ts';

const programOf = ({ id }: Attempted) => id.split('/')[0] ?? '';
export const isHeldOut = (result: Attempted) => HELD_OUT.includes(programOf(result));

function row([name, results]: [string, Attempted[]]): (string | number)[] {
  const done = results.filter(({ outcome }) => outcome === 'done');
  return [
    name,
    percent(shareOf(results, ({ failed }) => failed === null)),
    `${done.filter(({ falseDone }) => falseDone).length} of ${done.length}`,
    ...STAGES.map((stage) => results.filter(({ failed }) => failed === stage).length),
  ];
}

function costs(results: Attempted[]): string {
  const counts = results.map(({ calls = [] }) => calls.length).sort((a, b) => a - b);
  const calls = results.flatMap((result) => result.calls ?? []);
  const inputs = calls.map(({ tokens }) => tokens.input);
  const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);
  return table(
    [
      'Calls a job: median, mean',
      'Unusable replies',
      'Input tokens a call: mean, most',
      'Output tokens a call',
      'Cents a job',
    ],
    [
      [
        `${counts[counts.length >> 1]}, ${(calls.length / results.length).toFixed(2)}`,
        `${calls.filter(({ error }) => error).length} of ${calls.length}`,
        `${Math.round(sum(inputs) / calls.length)}, ${Math.max(...inputs)}`,
        Math.round(sum(calls.map(({ tokens }) => tokens.output)) / calls.length),
        ((100 * sum(calls.map(({ usd }) => usd))) / results.length).toFixed(2),
      ],
    ],
  );
}

export function summarise(results: Attempted[]): string {
  const sets = grouped(results, (result) => [isHeldOut(result) ? '**held out**' : '**development**']);
  const programs = grouped(results, (result) => [programOf(result)]);
  const scores = table(['Programs', 'Succeeded', 'False `done`', ...STAGES], [...sets, ...programs].map(row));
  const runs = results.flatMap(({ confidence, met }) =>
    confidence === undefined ? [] : { confidence, right: met, offered: true },
  );
  if (runs.length > 0)
    return `${scores}\n\nCalibration error over ${runs.length} runs that set out: ${calibrationError(runs).toFixed(3)}`;
  return results.some(({ calls }) => calls?.length) ? `${scores}\n\n${costs(results)}` : scores;
}
