/**
 * `npm run train` rebuilds the scorer's weights and calibration from the corpus, the same each time. The calibration is
 * fitted on decisions for pages and programs that were left out of training, in folds.
 */

import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PRIORS, type Weights } from '../../../src/core/planners/embedded/ground/features.ts';
import { calibrated } from '../../../src/core/planners/embedded/ground/model.ts';
import { createEmbeddedPlanner, createFollower } from '../../../src/core/run/planning.ts';
import { packageRoot } from '../../../src/host/paths.ts';
import { type Example, loadExamples } from '../../eval/corpus/load.ts';
import { decideOffline } from '../../eval/offline.ts';
import { calibrationError } from '../../eval/report/statistics.ts';
import type { Result } from '../../eval/result.ts';
import { fitWeights } from '../fit.ts';
import { fitCalibration } from './calibration.ts';
import { lessonOf, type PlannerLesson } from './lessons.ts';
import { StoredEncoder } from './stored-encoder.ts';

const FOLDS = 5;
const FITTING = {
  priors: PRIORS,
  // The corpus holds first moves only, so a weight that matters later in a run must not drift on a few examples.
  pull: 4,
  // Doing the nearest wrong thing costs more than stopping.
  refusal: 2.5,
};
const FILE = join(packageRoot, 'resources', 'decider', 'weights.generated.json');

const encoder = new StoredEncoder();
const examples = loadExamples();
const families = [...new Set(examples.map(({ family }) => family))].sort();
const foldOf = ({ family }: { family: string }) => families.indexOf(family) % FOLDS;

async function resultsOf(weights: Weights, among: Example[]): Promise<Result[]> {
  const model = { hash: 'trial', weights, calibration: { slope: 1, shift: 0 } };
  const decider = createFollower({ embedded: createEmbeddedPlanner({ encoder, model }), floor: 0 });
  const results: Result[] = [];
  for (const example of among) results.push(await decideOffline(decider, example));
  return results;
}

const lessons: PlannerLesson[] = [];
for (const example of examples) {
  const lesson = await lessonOf(example, encoder);
  if (lesson) lessons.push(lesson);
}

const leftOut: Result[] = [];
for (let fold = 0; fold < FOLDS; fold++) {
  const weights = fitWeights(
    lessons.filter((lesson) => foldOf(lesson) !== fold),
    FITTING,
  );
  const unseen = examples.filter((example) => foldOf(example) === fold);
  leftOut.push(...(await resultsOf(weights, unseen)));
}
await encoder.close();

// A stop's confidence is not the scorer's, and is never held against the floor.
const outcomes = leftOut.filter(({ outcome }) => outcome !== 'none').flatMap(({ decisions }) => decisions);
const fitted = { weights: fitWeights(lessons, FITTING), calibration: fitCalibration(outcomes) };
const hash = createHash('sha256').update(JSON.stringify(fitted)).digest('hex').slice(0, 8);
writeFileSync(FILE, `${JSON.stringify({ hash, ...fitted }, null, 2)}\n`);

const share = (results: Result[]) => (results.filter(({ success }) => success).length / results.length).toFixed(3);
const after = outcomes.map((one) => ({ ...one, confidence: calibrated(one.confidence, fitted.calibration) }));
console.log(`${lessons.length} lessons from ${examples.length} goals in ${families.length} families. Weights ${hash}.`);
console.log(`Right first move: ${share(leftOut)} on families left out.`);
console.log(
  `ECE on families left out: ${calibrationError(outcomes).toFixed(3)} raw, ${calibrationError(after).toFixed(3)} calibrated.`,
);
