import type { Command } from 'commander';
import { UNDO_GOAL } from '../../core/run/events.ts';
import { jsonOption, yesOption } from '../options.ts';
import { runGoal } from './run.ts';

export function addUndo(program: Command): void {
  program
    .command('undo')
    .description('put back what the last run changed, and list what cannot be')
    .addOption(yesOption())
    .addOption(jsonOption())
    .action((flags: { yes?: boolean; json?: boolean }) => runGoal(UNDO_GOAL, { ...flags, act: true }));
}
