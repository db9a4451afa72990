export { parseChord } from './chord.ts';
export { createActor } from './create-actor.ts';
export { screenKey } from './effect/screen-key.ts';
export type { ScriptPlan, ScriptResult, Scripts } from './scripts.ts';
export type { ActorParts } from './turn.ts';
