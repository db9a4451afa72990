import { shell } from 'electron';
import { Fault } from '../core/errors.ts';
import { progressOf } from '../core/ports.ts';
import type { ScriptLayer } from '../host/script/script-layer.ts';
import { makePrivateFolder } from '../host/storage/private-files.ts';
import type { RequestName } from '../preload/channels.ts';
import type { Handlers } from './ipc.ts';

type RecipeHandlers = Pick<Handlers<unknown>, Extract<RequestName, `recipes:${string}`>>;

export function recipeHandlers(scripts: ScriptLayer): RecipeHandlers {
  const { folder, priority } = scripts;
  return {
    async 'recipes:status'() {
      const problems: string[] = [];
      const progress = progressOf(undefined, (text) => problems.push(text));
      return { apps: await scripts.list(progress), on: await scripts.isOn(progress), problems, folder };
    },
    'recipes:reorder': ({ order }) => priority.reorder(order),
    'recipes:allow': ({ id, allowed }) => priority.allow(id, allowed),
    async 'recipes:open-folder'() {
      makePrivateFolder(folder);
      const failure = await shell.openPath(folder);
      if (failure) throw new Fault('refused', `${folder} could not be opened: ${failure}`);
    },
  };
}
