import { z } from 'zod';
import type { Confirmation } from '../core/act/actor.ts';
import type { Effect } from '../core/act/move.ts';
import { Verb } from '../core/act/verb.ts';
import { Fault } from '../core/errors.ts';
import { Reach, type Snapshot } from '../core/perceive/snapshot.ts';
import type { Run, RunEvent, RunRequest } from '../core/run/events.ts';

export const ObserveRequest = z.object({
  app: z.string().optional(),
  window: z.number().optional(),
  ocr: z.enum(['auto', 'always', 'never']).optional(),
  reach: Reach.optional(),
  /** Keeps the items that have to do with these words. */
  query: z.string().optional(),
  limit: z.number().int().positive().optional(),
});
export type ObserveRequest = z.infer<typeof ObserveRequest>;

export const ActRequest = z.object({
  verb: Verb,
  id: z.string().optional(),
  value: z.string().optional(),
  /** A recipe's parameters. */
  args: z.record(z.string(), z.string()).optional(),
  app: z.string().optional(),
  /** Answers a confirmation with yes. Only the user may set it. */
  yes: z.boolean().optional(),
});
export type ActRequest = z.infer<typeof ActRequest>;

/** For input from a program that the compiler has not seen. */
export function checked<T>(schema: z.ZodType<T>, input: unknown): T {
  const { data, error } = schema.safeParse(input);
  const [issue] = error?.issues ?? [];
  if (data === undefined) throw new Fault('usage', `'${issue?.path.join('.')}' is wrong: ${issue?.message}.`);
  return data;
}

/** Whoever asks: a terminal, an MCP client, a program, the panel. */
export interface Caller {
  /** The caller and its ancestors. Their windows are not taken for the target unless named. */
  pids?: number[];
  signal?: AbortSignal;
  notice?(text: string): void;
  /** Asks the user, never a model. Without it, a move that needs a confirmation is refused. */
  confirm?(confirmation: Confirmation): Promise<boolean>;
  /** Where the caller cannot reach the user, the running app's panel may ask instead. */
  panelMayAsk?: boolean;
}

/** What Farthing does for a caller, in this process or through the running app. Failures are `Fault`s. */
export interface Service {
  observe(request: ObserveRequest, caller?: Caller): Promise<Snapshot>;
  act(request: ActRequest, caller?: Caller): Promise<Effect>;
  /** Resolves once the run has started. */
  run(request: RunRequest, listener: (event: RunEvent) => void, caller?: Caller): Promise<Run>;
  close(): Promise<void>;
}
