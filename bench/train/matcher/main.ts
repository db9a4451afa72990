/**
 * `npm run train:matcher` rebuilds the matcher's weights from the labelled references. Every third page or program by
 * name is held out. Rules decide what is found at all, so the fit improves the confidence and hardly the accuracy. Each
 * reference gets one look, and none is matched by a tooltip alone, so that weight is still its prior.
 */

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MATCH_PRIORS } from '../../../src/core/execute/match/likelihood.ts';
import { packageRoot } from '../../../src/host/paths.ts';
import { loadScreens } from '../../eval/corpus/store.ts';
import { percent } from '../../eval/report/summary.ts';
import { fitWeights } from '../fit.ts';
import { loadCases } from './cases.ts';
import { lessonsOf } from './lessons.ts';
import { scoreOf } from './score.ts';

const FILE = join(packageRoot, 'resources', 'matcher', 'weights.generated.json');

const screens = loadScreens();
const [fitting, heldOut] = [loadCases('fitting', screens), loadCases('held-out', screens)];
const shared = heldOut.find(({ family }) => fitting.some((one) => one.family === family));
if (shared) throw new Error(`'${shared.family}' is both fitted on and held out.`);

const lessons = lessonsOf(fitting);
const weights = fitWeights(lessons, {
  priors: MATCH_PRIORS,
  // In five folds of the fitting part, a weaker pull gains almost nothing, and at 0.5 a synonym becomes a reward.
  pull: 2,
  // Counting stops extra would make the chances too low, and caution is the floor's job.
  refusal: 1,
  // An exact name must stay well clear of where a run turns to a model, even on a control of a less usual kind.
  held: ['named', 'verbatim'],
});
writeFileSync(FILE, `${JSON.stringify({ weights }, null, 2)}\n`);

console.log(`${lessons.length} lessons from ${fitting.length} references. On the ${heldOut.length} held out:\n`);
console.log('| Weights | Right | Carried out on a wrong item | ECE |\n|---|---|---|---|');
for (const [name, tried] of Object.entries({ Priors: MATCH_PRIORS, Fitted: weights })) {
  const { right, wrong, calibration } = scoreOf(heldOut, tried);
  const [error, low, high] = [calibration.error, calibration.low, calibration.high].map((value) => value.toFixed(3));
  console.log(`| ${name} | ${percent(right)} | ${percent(wrong)} | ${error} (of ${calibration.of}; ${low}–${high}) |`);
}
