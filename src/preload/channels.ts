/** Everything that a window may ask of the main process, and everything that it is told. */
import { z } from 'zod';
import { KeyProvider } from '../core/planners/model/key-forms.ts';
import { Rung } from '../core/planners/model/providers.ts';
import type { PaletteMatch } from '../core/planners/palette.ts';
import { Command, type Foreseen, MAX_GOAL_LENGTH, type RunEvent, RunRequest } from '../core/run/events.ts';
import { DeciderName } from '../core/settings.ts';
import type { ModelsStatus } from './models.ts';
import type { RecipesStatus } from './recipes.ts';
import type { ReplayedTurn, RunDetail, RunRow, Sight, TurnDetail } from './records.ts';
import type { AppState } from './state.ts';

const Nothing = z.object({});
const Mode = RunRequest.shape.mode;
/** A name, never a path. */
const Named = z.object({ id: z.string().regex(/^\w[\w.:+-]*$/) });
/** Users may rename a routine's file, so any text can be its id. It is only ever looked up in the list. */
const Routine = z.object({ id: z.string() });
const Part = z.object({ part: z.enum(['steps', 'expect']), at: z.number().int().nonnegative() });
const Typing = z.object({ text: z.string().max(2 * MAX_GOAL_LENGTH), window: z.number() });
const Provider = z.object({ rung: Rung });
const Permission = z.object({ id: z.enum(['accessibility', 'screen', 'ocr']) });

export const Place = z.object({
  page: z.enum(['history', 'sight', 'routines', 'settings']),
  run: Named.shape.id.optional(),
});
export type Place = z.infer<typeof Place>;

export const requests = {
  'window:ready': Nothing,
  'app:quit': Nothing,
  'panel:resize': z.object({ height: z.number().nonnegative() }),
  'panel:hide': Nothing,
  /** The page has dealt with the opening made at this time, and keys now land where they should. */
  'panel:ready': z.object({ at: z.number() }),
  'library:open': Place,
  'notice:dismiss': z.object({ id: z.string() }),

  /** A window that is given is kept to, whichever app the goal names. */
  'run:start': z.object({ goal: z.string(), mode: Mode, window: z.number().nullable() }),
  'run:choose': Typing.extend({ mode: Mode, kind: z.enum(['command', 'how-to']), path: z.array(z.string()) }),
  'run:command': Command,
  'run:undo': Nothing,
  'run:judge': z.object({ verdict: z.enum(['worked', 'wrong']) }),
  'run:repeat': Nothing,
  'run:inspect': Nothing,
  'run:dismiss': Nothing,
  'typing:matches': Typing,
  'typing:plan': Typing,
  'lesson:start': z.object({ goal: z.string(), window: z.number().nullable() }),
  'lesson:finish': Nothing,
  'lesson:drop': Part,
  'lesson:save': Nothing,
  'lesson:discard': Nothing,
  'practice:start': z.object({ mode: Mode }),
  'agents:answer': z.object({ id: z.number(), yes: z.boolean() }),

  'permission:check': Nothing,
  'permission:grant': Permission,
  'permission:repair': Permission,
  'permission:automation': Nothing,

  'history:list': Nothing,
  'history:read': Named,
  'history:turn': Named.extend({ index: z.number().int().nonnegative() }),
  'history:replay': Named.extend({ decider: DeciderName }),
  'history:again': Named,
  'history:export': Named,
  'history:delete': Named,
  'history:clear': Nothing,
  'sight:look': z.object({ window: z.number().nullable() }),

  'routine:run': Routine,
  'routine:rename': Routine.extend({ name: z.string() }),
  'routine:confirm': Routine,
  'routine:delete': Routine,
  'routine:text': Routine,
  'routine:edit': Routine.extend({ text: z.string().max(2 ** 20) }),
  'routine:drop': Routine.extend(Part.shape),
  'routine:add-phrase': Routine.extend({ words: z.string() }),
  'routine:remove-phrase': Routine.extend({ at: Part.shape.at }),
  'routine:export': Routine,
  'routine:import': Nothing,

  'models:status': Nothing,
  /** A key goes in, and none ever comes back. Null forgets it. */
  'models:key': Provider.extend({ key: z.string().nullable() }),
  'models:test': Provider,
  'models:forget-icons': Nothing,
  /** These set the writer up in one choice. How that goes is told in the state's `setUp`. */
  'models:use-key': z.object({ provider: KeyProvider, key: z.string() }),
  'models:find-ollama': Nothing,
  'models:pull': Nothing,
  'models:test-writer': Nothing,
  'models:cancel': Nothing,
  'models:turn-off': Nothing,

  'recipes:status': Nothing,
  'recipes:reorder': z.object({ order: z.array(Named.shape.id) }),
  'recipes:allow': z.object({ id: Named.shape.id.or(z.literal('*')), allowed: z.boolean() }),
  'recipes:open-folder': Nothing,

  /** Its fields are checked against `Settings` once they are merged, because a partial one would gain defaults. */
  'settings:update': z.record(z.string(), z.unknown()),
} as const;

/** The requests that have an answer. */
interface Replies {
  'typing:matches': PaletteMatch[];
  'typing:plan': Foreseen;
  'routine:text': string;
  'history:list': RunRow[];
  'history:read': RunDetail;
  'history:turn': TurnDetail;
  'history:replay': ReplayedTurn[];
  /** Where the copy went, or null if the user thought better of it. */
  'history:export': string | null;
  'sight:look': Sight;
  'models:status': ModelsStatus;
  'models:test': string;
  'recipes:status': RecipesStatus;
}

export type RequestName = keyof typeof requests;
export type Payload<N extends RequestName> = z.infer<(typeof requests)[N]>;
export type Reply<N extends RequestName> = N extends keyof Replies ? Replies[N] : unknown;
/** A failure crosses as a value, because Electron rewords a thrown one. */
export type Answer = { value: unknown } | { error: string };

export type Push =
  | { type: 'state'; patch: Partial<AppState> }
  | { type: 'event'; event: RunEvent }
  /** The panel was called up or put away, at this time on the clock of `Date.now()`. */
  | { type: 'opened' | 'hidden'; at: number }
  | { type: 'show'; place: Place };

export interface Bridge {
  request<N extends RequestName>(name: N, payload: Payload<N>): Promise<Answer>;
  listen(listener: (push: Push) => void): void;
}
