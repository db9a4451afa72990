import type { Platform } from '../../native/protocol.ts';
import { routineInWords } from '../core/planners/routine/in-words.ts';
import type { StoredRoutine } from '../host/storage/routine-store.ts';
import type { RoutineRow } from '../preload/state.ts';

export function routineRow({ id, example, routine }: StoredRoutine, platform: Platform): RoutineRow {
  const { name = null, app, successes, unproved, taught, unreviewed, plan } = routine;
  const standing = unreviewed ? 'imported' : unproved && !plan.cannot ? 'unproved' : taught ? 'shown' : 'learned';
  return { id, name, goal: example, app, successes, standing, ...routineInWords(routine, platform) };
}
