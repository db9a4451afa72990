import { create } from 'zustand';
import type { Push } from '../preload/channels.ts';
import { foldRun } from '../preload/live-run.ts';
import type { AppState } from '../preload/state.ts';

/** This window's copy of the main process's state. Nothing is drawn until the first copy has come. */
export const useApp = create<AppState>(() => ({}) as AppState);

export function applyPush(state: AppState, push: Push): Partial<AppState> {
  if (push.type === 'state') return push.patch;
  if (push.type === 'event' && state.run) return { run: foldRun(state.run, push.event) };
  return state;
}

/** The last request that failed with nobody waiting on its answer. */
export const useFailure = create<{ text: string | null }>(() => ({ text: null }));
