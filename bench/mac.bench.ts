/** Everyday goals through the whole loop on the simulated Mac. `tsx bench/mac.bench.ts WORDS` shows a goal's steps. */
import { attempt } from '../e2e/mac/attempt.ts';
import { GOALS } from '../e2e/mac/goals.ts';
import { noFixtureHelper } from '../e2e/mac/simulator/mac.ts';

if (noFixtureHelper) {
  console.error('The fixture helper is not built: run `npm run test:rust`.');
  process.exit(3);
}

const asked = process.argv.slice(2);
const goals = GOALS.filter(({ goal }) => asked.length === 0 || asked.some((words) => goal.includes(words)));
let [reached, wronglyDone] = [0, 0];
console.log('| Goal (simulated) | Met | Outcome | Steps |\n|---|---|---|---|');
for (const goal of goals) {
  const { met, outcome, reason, steps } = await attempt(goal);
  if (outcome === 'done') met ? reached++ : wronglyDone++;
  console.log(`| ${goal.goal} | ${met ? 'yes' : 'no'} | ${outcome} | ${steps.length} |`);
  if (asked.length > 0 || !met || outcome !== 'done') for (const line of [...steps, reason]) console.error(`  ${line}`);
}
console.log(`\nSimulated: ${reached} of ${goals.length} met and called done, ${wronglyDone} wrongly called done.`);
