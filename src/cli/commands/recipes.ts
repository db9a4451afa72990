import type { Command } from 'commander';
import { progressOf } from '../../core/ports.ts';
import { stateOf } from '../../core/script/listing.ts';
import { jsonOption } from '../options.ts';
import { EXIT, print, printJson } from '../output.ts';
import { usingHost } from '../using.ts';

export function addRecipes(program: Command): void {
  program
    .command('recipes')
    .description('list the apps that are scripted, in the order they are tried, with their state and recipes')
    .argument('[app]', 'only the app with this id')
    .addOption(jsonOption())
    .action((only: string | undefined, { json }: { json?: boolean }) =>
      usingHost(async (host, { signal, notice }) => {
        for (const app of await host.scripts.list(progressOf(signal, notice), only)) {
          const lines = app.recipes.map(
            ({ usage, does, undoable }) => `  ${usage}\n      ${does}${undoable ? '' : ' (asks first)'}`,
          );
          if (json) printJson(app);
          else print([`${app.id} (${app.name}): ${stateOf(app)}`, ...lines].join('\n'));
        }
        return EXIT.ok;
      }),
    );
}
