import type { Plan } from '../core/plan/schema.ts';
import { asksToUndo, correctionIn } from '../core/planners/correction/follow-up.ts';
import type { Situation } from '../core/planners/decision.ts';
import type { Palette, PaletteMatch } from '../core/planners/palette.ts';
import { progressOf } from '../core/ports.ts';
import type { Foreseen } from '../core/run/events.ts';
import { Secrets } from '../core/secrets/secrets.ts';
import type { Host } from './host.ts';
import { findKeys } from './key-rules.ts';
import { loadHowTos } from './storage/how-to-files.ts';

interface Look {
  window: number;
  abort: AbortController;
  seen: Promise<{ situation: Situation; palette: Palette } | null>;
}

const EVERY_ITEM = 100_000;

/** What is shown as a goal is typed. It reads one window's tree once, and asks no remote model. */
export class Foresight {
  readonly #host: Host;
  #look: Look | null = null;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Begins to read the window, unless that has been done since `forget`. */
  lookAt(window: number): Look['seen'] {
    if (this.#look?.window !== window) {
      this.forget();
      const abort = new AbortController();
      // A window that cannot be read has nothing to suggest, and a run on it will say why.
      this.#look = { window, abort, seen: this.#read(window, abort.signal).catch(() => null) };
    }
    return this.#look.seen;
  }

  /** The screen may have changed, or a run wants the desktop. */
  forget(): void {
    this.#look?.abort.abort();
    this.#look = null;
  }

  async matches(typed: string, window: number): Promise<PaletteMatch[]> {
    return (await this.lookAt(window))?.palette.matching(typed) ?? [];
  }

  async planFor(match: Pick<PaletteMatch, 'kind' | 'path'>, typed: string, window: number): Promise<Plan | undefined> {
    return (await this.lookAt(window))?.palette.planFor(match, typed);
  }

  async plan(typed: string, window: number): Promise<Foreseen> {
    const secrets = new Secrets(findKeys);
    const goal = secrets.maskWords(typed.trim());
    if (asksToUndo(goal) || correctionIn(goal) !== undefined) {
      const { request, undo } = await this.#host.corrections.resolve({ goal, mode: 'preview' });
      const undoes = undo?.changes.flatMap(({ kind, what }) => (kind === 'lasting' ? [] : what));
      if (undo) return { undoes, plan: request.plan && { by: 'given', confidence: 1, plan: request.plan } };
    }
    const seen = await this.lookAt(window);
    if (!seen) return {};
    const decider = await this.#host.deciders.forTyping(goal, secrets);
    const { course, reason } = await decider.decide(
      { ...seen.situation, goal },
      undefined,
      progressOf(this.#look?.abort.signal),
    );
    if (!course || course.planned.plan.cannot || course.planned.tentative)
      return { reason: course?.planned.tentative ? undefined : reason };
    const { by, confidence, plan } = course.planned;
    return { plan: { by, confidence, plan } };
  }

  async #read(window: number, signal: AbortSignal) {
    const host = this.#host;
    const [{ Palette }, { sets }, snapshot] = await Promise.all([
      import('../core/planners/palette.ts'),
      loadHowTos(host.home),
      host.observe({ window, reach: 'all', ocr: 'never', limit: EVERY_ITEM }, { signal }),
    ]);
    const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
    const situation = {
      goal: '',
      guidance: [],
      snapshot,
      history: [],
      platform: host.desktop.platform,
      now: Date.now(),
      locale,
      timeZone,
    };
    const palette = new Palette(situation, sets);
    // The encoder tells of its own failure, and spelling is still matched.
    host.encoder
      .language()
      .then((language) => language && palette.learn(language, signal))
      .catch(() => {});
    return { situation, palette };
  }
}
