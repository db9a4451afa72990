import type { Progress } from '../ports.ts';
import type { Move } from './move.ts';

/** What the guard needs to know of a recipe before it runs. */
export interface ScriptPlan {
  /** The app that it works on, held against the ignored apps. */
  app: { app: string; appId: string };
  /** Null when it can be undone; else why to ask (`This sends the message.`) and each thing that it covers. */
  irreversible: { reason: string; covers: string[] } | null;
}

export type ScriptResult =
  | {
      ok: true;
      /** In plain words: `moved 'a.txt' to 'Reports'`. Empty when all was already as asked. */
      changes: string[];
      /** The recipe's own check passed. */
      verified: boolean;
      output?: string;
      /** It brings up a window, which may take a while. */
      opens?: boolean;
    }
  /** Denied consent, a missing app or a failed script, as one sentence. */
  | { ok: false; reason: string };

/** The script layer as the actor sees it. */
export interface Scripts {
  /** Throws a `Fault` for an unknown recipe or wrong arguments. Touches nothing. */
  plan(move: Move, progress: Progress): Promise<ScriptPlan>;
  run(move: Move, progress: Progress): Promise<ScriptResult>;
  /** The address of a site in the catalogue, or null. */
  siteNamed(name: string, progress: Progress): Promise<string | null>;
  /** Opens an http(s) address. False sends the actor to the front browser's address bar. */
  openUrl(url: string, progress: Progress): Promise<boolean>;
}
