import type { Command } from 'commander';
import { Fault } from '../../core/errors.ts';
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
        const all = await host.scripts.list(progressOf(signal, notice));
        const apps = all.filter(({ id }) => only === undefined || id === only);
        if (apps.length === 0)
          throw new Fault('usage', `There is no app '${only}': choose from ${all.map(({ id }) => id).join(', ')}.`);
        for (const app of apps) {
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
