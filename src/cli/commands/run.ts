import type { Command } from 'commander';
import type { RunEvent } from '../../core/run/events.ts';
import { checkGoal } from '../../core/run/request.ts';
import type { DeciderName } from '../../core/settings.ts';
import { attend } from '../attend.ts';
import { appOption, deciderOption, fraction, jsonOption, positiveInteger, yesOption } from '../options.ts';
import { describeEnd, describePlan, describeStep, exitCodeOf, print, printJson, tell } from '../output.ts';
import { readPlanFile } from '../plan-file.ts';
import { answer, hasTerminal } from '../terminal.ts';
import { usingService } from '../using.ts';

export interface RunFlags {
  act?: boolean;
  yes?: boolean;
  app?: string;
  maxSteps?: number;
  minConfidence?: number;
  decider?: DeciderName;
  json?: boolean;
  /** The file's path. */
  plan?: string;
}

export async function runGoal(goal: string, { act, json, plan: file, ...flags }: RunFlags): Promise<void> {
  checkGoal(goal);
  const plan = file === undefined ? undefined : await readPlanFile(file);
  const listener = (event: RunEvent) => {
    if (event.type === 'notice') tell(event.text);
    if (event.type !== 'plan' && event.type !== 'step' && event.type !== 'end') return;
    if (json) printJson(event);
    else
      print(
        event.type === 'plan' ? describePlan(event) : event.type === 'step' ? describeStep(event) : describeEnd(event),
      );
    if (event.type === 'end' && event.outcome === 'preview' && !json) tell('Add --act to do it.');
  };
  await usingService(async (service, caller) => {
    const attendant = { listener, answer: hasTerminal() ? answer : undefined };
    const run = await attend(service, { ...flags, goal, plan, mode: act ? 'go' : 'preview' }, caller, attendant);
    return exitCodeOf(await run.ended);
  });
}

export function withRunFlags(command: Command): Command {
  return command
    .option('--act', 'really do it; without this, only the plan and its first move are shown')
    .addOption(yesOption())
    .addOption(appOption())
    .option('--max-steps <count>', 'the step limit (default: 100)', positiveInteger)
    .option('--min-confidence <floor>', 'do nothing under this confidence (default: 0.4)', fraction)
    .addOption(deciderOption())
    .addOption(jsonOption());
}

export function addRun(program: Command): void {
  const command = program.command('run').description('work toward a goal').argument('<goal>', 'in plain English');
  withRunFlags(command)
    .option('--plan <file>', 'follow the plan in this JSON file, and ask no planner')
    .action(runGoal);
}
