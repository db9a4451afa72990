import { resolve } from 'node:path';
import type { Command } from 'commander';
import { describeUsd } from '../../core/run/format.ts';
import type { ReplayEvent } from '../../core/run/replay.ts';
import type { DeciderName } from '../../core/settings.ts';
import { deciderOption, jsonOption, positiveInteger } from '../options.ts';
import { describePlan, EXIT, exitCodeOf, print, printJson, tell } from '../output.ts';
import { usingHost } from '../using.ts';

function describeReplayed(event: ReplayEvent): string {
  if (event.type === 'plan') return describePlan(event);
  if (event.type === 'end') return `${event.outcome}: ${event.reason} ${describeUsd(event.usd)}`;
  const { text, confidence, decidedBy } = event.recorded;
  const verdict = event.same ? 'same as recorded' : `differs: ${decidedBy} chose ${text}`;
  return `${event.step}. ${event.text}\n   ${event.confidence.toFixed(2)} · ${verdict} (${confidence.toFixed(2)})`;
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('decide a recorded run again, with no display, and show where it differs')
    .argument('<folder>', 'a run folder')
    .option('--step <number>', 'only this step', positiveInteger)
    .addOption(deciderOption())
    .addOption(jsonOption())
    .action((folder: string, { json, ...options }: { step?: number; decider?: DeciderName; json?: boolean }) =>
      usingHost(async (host, caller) => {
        const show = (event: ReplayEvent) => {
          if (!json) print(describeReplayed(event));
          // The JSON holds what a run's does: plans, steps and an end.
          else if (event.type !== 'verdict') printJson(event);
          else if (!event.same) tell(describeReplayed(event));
        };
        const end = await host.replay(resolve(folder), options, show, caller);
        return end.differences === 0 ? EXIT.ok : exitCodeOf(end);
      }),
    );
}
