import { Command, CommanderError } from 'commander';
import { faultOf } from '../core/errors.ts';
import { packageVersion } from '../host/paths.ts';
import { addAct } from './commands/act.ts';
import { addDesktop } from './commands/desktop.ts';
import { addDoctor } from './commands/doctor.ts';
import { addHistory } from './commands/history.ts';
import { addMcp } from './commands/mcp.ts';
import { addObserve } from './commands/observe.ts';
import { addRecipes } from './commands/recipes.ts';
import { addReplay } from './commands/replay.ts';
import { addRoutines } from './commands/routines.ts';
import { addRun } from './commands/run.ts';
import { addTeach } from './commands/teach.ts';
import { addUndo } from './commands/undo.ts';
import { EXIT, tell } from './output.ts';

const program = new Command('farthing')
  .description('Works your desktop toward a goal typed in plain English.')
  .version(packageVersion())
  .exitOverride()
  .configureOutput({
    outputError(text) {
      const sentence = text
        .replace(/^error: /, '')
        .replace(/\s+/g, ' ')
        .trim();
      const name = program.commands.find((command) => command.name() === process.argv[2])?.name();
      tell(`farthing: ${sentence.replace(/\.$/, '')}; see \`farthing ${name ? `${name} ` : ''}--help\`.`);
    },
  });
for (const add of [
  addRun,
  addUndo,
  addTeach,
  addObserve,
  addAct,
  addReplay,
  addRoutines,
  addRecipes,
  addHistory,
  addDoctor,
  addMcp,
  addDesktop,
])
  add(program);

// A reader that has seen enough, such as `head`, is no reason to leave a run half recorded.
process.stdout.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  } else {
    const fault = faultOf(error);
    tell(`farthing: ${fault.message}`);
    if (process.env.FARTHING_DEBUG) console.error(error);
    process.exitCode = EXIT[fault.kind];
  }
}
