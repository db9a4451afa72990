/** An app as `farthing recipes` and the settings show it. */
import type { Probe } from './machine.ts';

export interface AppListing extends Probe {
  id: string;
  name: string;
  /** The priority list lets it be scripted. */
  allowed: boolean;
  recipes: { id: string; usage: string; does: string; undoable: boolean }[];
}

export function stateOf({ allowed, installed, scriptable, running, consent }: AppListing): string {
  if (!allowed) return 'never scripted, by priority.json';
  if (!installed) return 'not installed';
  if (!scriptable) return 'cannot be scripted here';
  if (consent === 'denied') return 'denied in System Settings > Privacy & Security > Automation';
  const state = running === false ? 'not running' : 'ready';
  return consent === 'unknown' && running ? `${state}, and macOS will ask for consent` : state;
}
