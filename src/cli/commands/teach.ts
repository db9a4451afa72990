import { once } from 'node:events';
import type { Command } from 'commander';
import { checkGoal } from '../../core/run/request.ts';
import { ancestorPids } from '../../host/ancestors.ts';
import { jsonOption } from '../options.ts';
import { describeRoutine, EXIT, print, printJson, tell } from '../output.ts';
import { askLine, hasTerminal, interruption } from '../terminal.ts';

/** Tells each step once another has followed it, since the last one changes with every key. */
function stepTeller(): (steps: string[]) => void {
  const told: string[] = [];
  return (steps) => {
    for (const [at, step] of steps.slice(0, -1).entries()) {
      if (told[at] !== step) tell(`  Seen: ${step}`);
      told[at] = step;
    }
  };
}

async function teach(goal: string, { json }: { json?: boolean }): Promise<void> {
  checkGoal(goal);
  const interrupted = interruption();
  // Ctrl-C ends the showing. To be shut down is no word that the job is done.
  let isShutDown = false;
  for (const name of ['SIGTERM', 'SIGHUP'])
    process.once(name, () => {
      isShutDown = true;
    });
  const { createHost } = await import('../../host/host.ts');
  const host = createHost();
  try {
    const showing = await host.teach(goal, { pids: ancestorPids(), notice: tell, onSteps: stepTeller() });
    if (json) printJson({ type: 'recording' });
    tell(`● Recording. Do the job once, then press ${hasTerminal() ? 'Enter or ' : ''}Ctrl-C here.`);
    const over = new AbortController();
    const signal = AbortSignal.any([interrupted, over.signal]);
    const closed = hasTerminal() ? askLine('', signal) : once(process.stdin.resume(), 'end', { signal });
    void closed.then(showing.finish, showing.finish);
    const { routine, gaps } = await showing.taught.finally(() => {
      over.abort();
      process.stdin.pause();
    });
    const { planWith } = await import('../../core/planners/routine/slots.ts');
    for (const gap of gaps) tell(`Left out: ${gap}.`);
    (json ? tell : print)(describeRoutine(routine));
    const reply = isShutDown
      ? 'no'
      : hasTerminal()
        ? await askLine('Save it? [Y/n] ', new AbortController().signal)
        : '';
    const id = /^(?:y(?:es)?)?$/i.test(reply?.trim() ?? 'no') ? await host.keep(routine) : null;
    if (json)
      printJson({ type: 'taught', id, goal: routine.goal, slots: routine.slots, plan: planWith(routine), gaps });
    else print(id ? `Saved as the routine ${id}.` : 'It was not saved.');
    process.exitCode = id ? EXIT.ok : EXIT.refused;
  } finally {
    await host.close();
  }
}

export function addTeach(program: Command): void {
  program
    .command('teach')
    .description('do a job once yourself, and have it saved as a routine')
    .argument('<goal>', 'the job, with the values that you are about to use')
    .addOption(jsonOption())
    .action(teach);
}
