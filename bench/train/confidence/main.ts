/**
 * `npm run train:confidence` fits the learned planner's confidence on whole runs. Folders of the job bench's results may
 * be given, whose runs then replace the kept ones of the same jobs. Runs made with a low `--floor` are the fairest.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chanceBy, PRIORS, type Signs } from '../../../src/core/planners/learned/confidence.ts';
import { resourcePath } from '../../../src/host/paths.ts';
import { calibrationError } from '../../eval/report/statistics.ts';
import type { Attempted } from '../../jobs/attempt.ts';
import { fitWeights } from '../fit.ts';

const RUNS = join(import.meta.dirname, 'runs.generated.json');
const FOLDS = 5;

type Run = { signs: Signs[]; met: boolean };

const runs: Record<string, Run> = JSON.parse(readFileSync(RUNS, 'utf8'));
for (const folder of process.argv.slice(2))
  for (const line of readFileSync(join(folder, 'results.jsonl'), 'utf8').trim().split('\n')) {
    const { id, signs = [], met, wasFollowed }: Attempted = JSON.parse(line);
    if (signs.length > 0 && wasFollowed !== false) runs[id] = { signs, met };
  }
const lines = Object.entries(runs).map(([id, run]) => `${JSON.stringify(id)}: ${JSON.stringify(run)}`);
writeFileSync(RUNS, `{\n${lines.sort().join(',\n')}\n}\n`);

const fitOn = (taken: Run[]) =>
  fitWeights(
    taken.flatMap(({ signs, met }) => signs.map((features) => ({ rivals: [{ features, key: '', right: met }] }))),
    // Too few jobs are questions to fit that sign on.
    { priors: PRIORS, pull: 1, refusal: 1, held: ['skimmed'] },
  );

const all = Object.values(runs);
writeFileSync(
  resourcePath('reader', 'confidence.generated.json'),
  `${JSON.stringify({ weights: fitOn(all) }, null, 2)}\n`,
);

const folds = Array.from({ length: FOLDS }, (_, fold) => fitOn(all.filter((_, at) => at % FOLDS !== fold)));
const judged = all.flatMap(({ signs, met }, at) =>
  signs.map((one) => ({ confidence: chanceBy(one, folds[at % FOLDS]), right: met, offered: true, over: one.over })),
);
const [outsets, ends] = [judged.filter(({ over }) => !over), judged.filter(({ over }) => over)];
console.log(
  `${all.length} runs. On those left out of each fit, the calibration error is ${calibrationError(outsets).toFixed(3)}.`,
);
for (const least of [0.5, 0.6, 0.7, 0.8, 0.9]) {
  const over = ends.filter(({ confidence }) => confidence >= least);
  console.log(
    `Of ${over.length} ends at ${least} or more, ${over.filter(({ right }) => !right).length} had not met the goal.`,
  );
}
