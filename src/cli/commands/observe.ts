import { type Command, Option } from 'commander';
import { describeSnapshot } from '../../core/perceive/describe.ts';
import type { ObserveRequest } from '../../host/service.ts';
import { appOption, jsonOption, positiveInteger } from '../options.ts';
import { EXIT, print, printJson } from '../output.ts';
import { observationOf } from '../shapes.ts';
import { usingService } from '../using.ts';

export function addObserve(program: Command): void {
  program
    .command('observe')
    .description('list what is in the target window')
    .addOption(appOption())
    .addOption(new Option('--ocr <when>', 'when to read pixels').choices(['auto', 'always', 'never']))
    .option('--all', 'also what is scrolled away or in closed menus')
    .option('--query <words>', 'only the items that have to do with these words')
    .option('--limit <count>', 'the most items to list (default: 255)', positiveInteger)
    .addOption(jsonOption())
    .action(({ all, json, ...request }: ObserveRequest & { all?: boolean; json?: boolean }) =>
      usingService(async (service, caller) => {
        const snapshot = await service.observe({ ...request, reach: all ? 'all' : 'view' }, caller);
        if (json) printJson(observationOf(snapshot));
        else print(describeSnapshot(snapshot));
        return EXIT.ok;
      }),
    );
}
