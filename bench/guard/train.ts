/** `npm run train:guard`: writes `resources/guard/weights.generated.json`. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fitWeights } from './fit.ts';
import { lessonsOf, loadLessons } from './lessons.ts';
import { loadRecorded } from './recorded.ts';
import { tuned } from './tuned.ts';

const WEIGHTS = join(import.meta.dirname, '../../resources/guard/weights.generated.json');

const lessons = [...loadLessons(), ...lessonsOf(tuned, 'tuned')];
writeFileSync(WEIGHTS, `${JSON.stringify(fitWeights(lessons, loadRecorded()), null, 1)}\n`);
console.log(`Fitted to ${lessons.length} written lessons and the patterns.`);
