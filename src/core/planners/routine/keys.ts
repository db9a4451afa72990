import { keysOf, type Step } from '../../plan/schema.ts';

const keyOf = (step: Step | undefined) => {
  const { name } = keysOf(step?.on ?? '');
  return step?.do === 'press' && !step.if && typeof name === 'string' && /^[\d.]$/.test(name) ? name : '';
};

/** Presses that spell a number become one, on that number. */
export function withKeysJoined(steps: Step[]): { steps: Step[]; numbers: string[] } {
  const runs: Step[][] = [];
  for (const [at, step] of steps.entries())
    if (keyOf(step) && keyOf(steps[at - 1])) runs.at(-1)?.push(step);
    else runs.push([step]);
  const numbers = runs.map((run) => run.map(keyOf).join(''));
  return {
    steps: runs.flatMap((run, at) =>
      numbers[at] ? { do: 'press', on: { ...keysOf(run[0]?.on ?? ''), name: numbers[at] } } : run,
    ),
    numbers: numbers.filter(Boolean),
  };
}
