import { writeFile } from 'node:fs/promises';
import { dialog } from 'electron';
import { withoutPart } from '../core/planners/routine/slots.ts';
import type { RequestName } from '../preload/channels.ts';
import type { Farthing } from './farthing.ts';
import type { Handlers } from './ipc.ts';

const FILTERS = [{ name: 'Routine', extensions: ['json'] }];

type RoutineRequest = Exclude<Extract<RequestName, `routine:${string}`>, 'routine:run'>;

export function routineHandlers(farthing: Farthing): Pick<Handlers<unknown>, RoutineRequest> {
  const { routines } = farthing.host;
  const changing = <T>(work: Promise<T>) => work.finally(() => farthing.refreshRoutines());
  return {
    'routine:rename': ({ id, name }) => changing(routines.rename(id, name)),
    'routine:confirm': ({ id }) => changing(routines.confirm(id)),
    'routine:delete': ({ id }) => changing(routines.remove(id)),
    'routine:text': ({ id }) => routines.text(id),
    'routine:edit': ({ id, text }) => changing(routines.edit(id, text)),
    'routine:drop': async ({ id, part, at }) =>
      changing(routines.save(withoutPart((await routines.find(id)).routine, part, at), id)),
    'routine:add-phrase': ({ id, words }) => changing(routines.addPhrase(id, words)),
    'routine:remove-phrase': ({ id, at }) => changing(routines.removePhrase(id, at)),
    async 'routine:export'({ id }) {
      const text = await routines.text(id);
      const { filePath } = await dialog.showSaveDialog({
        title: 'Export the routine',
        defaultPath: `routine-${id}.json`,
        filters: FILTERS,
      });
      if (filePath) await writeFile(filePath, text);
    },
    async 'routine:import'() {
      const { filePaths } = await dialog.showOpenDialog({
        title: 'Import a routine',
        filters: FILTERS,
        properties: ['openFile'],
      });
      if (filePaths[0]) await changing(routines.import(filePaths[0]));
    },
  };
}
