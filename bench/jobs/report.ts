import { shareOf } from '../eval/report/statistics.ts';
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

export function summarise(results: Attempted[]): string {
  const sets = grouped(results, (result) => [isHeldOut(result) ? '**held out**' : '**development**']);
  const programs = grouped(results, (result) => [programOf(result)]);
  return table(['Programs', 'Succeeded', 'False `done`', ...STAGES], [...sets, ...programs].map(row));
}
