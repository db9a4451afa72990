import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { Fault } from '../../core/errors.ts';
import { count } from '../../core/run/format.ts';
import { jsonOption } from '../options.ts';
import { EXIT, print, printJson, tell } from '../output.ts';
import { usingHost } from '../using.ts';

export function addHistory(program: Command): void {
  const history = program.command('history').description('list and delete recorded runs');
  history
    .command('list', { isDefault: true })
    .description('newest first')
    .addOption(jsonOption())
    .action(({ json }: { json?: boolean }) =>
      usingHost(async ({ runs }) => {
        const all = await runs.list();
        if (all.length === 0) tell('No runs are recorded yet.');
        for (const run of all) {
          if (json) printJson(run);
          else if ('problem' in run) print(`${run.id}  ${run.problem}`);
          else print(`${run.id}  ${run.header.end?.outcome ?? 'unfinished'}  ${JSON.stringify(run.header.goal)}`);
        }
        return EXIT.ok;
      }),
    );
  history
    .command('delete')
    .description('delete one run, or all')
    .argument('[run]', 'as listed')
    .option('--all', 'every run, with its pictures')
    .action((run: string | undefined, { all }: { all?: boolean }) =>
      usingHost(async (host) => {
        const { runs } = host;
        if (Boolean(run) === Boolean(all)) throw new Fault('usage', 'Name one run, or give --all.');
        if (run && !existsSync(runs.pathOf(basename(run)))) {
          throw new Fault('usage', `There is no run '${run}': see \`farthing history\`.`);
        }
        if (run) await runs.remove(basename(run));
        print(`Deleted ${count(run ? 1 : await host.deleteHistory(), 'run')}.`);
        return EXIT.ok;
      }),
    );
}
