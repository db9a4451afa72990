import { type Confirmation, describeConfirmation } from '../act/actor.ts';
import type { Snapshot } from '../perceive/snapshot.ts';
import { inFull, planInWords, stepInWords } from '../plan/in-words.ts';
import type { Choice, Decision } from '../planners/decision.ts';
import type { Planned } from '../planners/planner.ts';
import type { Clock } from '../ports.ts';
import { type Control, Ending } from './control.ts';
import type { RunRequest } from './events.ts';
import { chanceOf, describeChoice } from './step-event.ts';

const PICKS_SHOWN = 3;
/** The tree is live, so a look costs next to nothing. */
const LOGIN_POLL_MS = 500;

function hasSecretField(snapshot: Snapshot): boolean {
  return snapshot.items.some((item) => item.states.includes('secret'));
}

/** What a run asks of the user. With nobody there, each of these ends the run and says what was needed. */
export class Consult {
  readonly #control: Control;
  readonly #clock: Clock;
  readonly #request: RunRequest;
  readonly #attended: boolean;

  constructor(control: Control, clock: Clock, request: RunRequest) {
    this.#control = control;
    this.#clock = clock;
    this.#request = request;
    this.#attended = request.attended === true && request.mode !== 'preview';
  }

  async confirm(asked: Confirmation): Promise<boolean> {
    if (this.#request.yes) return true;
    if (!this.#attended) return false;
    return (await this.#control.ask({ kind: 'confirm', ...describeConfirmation(asked) })).yes;
  }

  /** The end of a run whose move was not confirmed. */
  unconfirmed(text: string, reason: string | undefined): Ending {
    if (this.#attended) return new Ending('aborted', `You did not allow: ${text}.`);
    const why = reason ? ` ${reason}` : '';
    return new Ending('needs-user', `This needs your confirmation, in a terminal or with --yes: ${text}.${why}`);
  }

  async approveStep(text: string): Promise<void> {
    const prompt = {
      kind: 'confirm' as const,
      text,
      reason: 'You chose to confirm each step.',
      covers: [],
      ordinary: true,
    };
    if (!this.#attended || !(await this.#control.ask(prompt)).yes) throw this.unconfirmed(text, undefined);
  }

  /** Another's routine runs only once the user has seen it, which `--yes` does not stand for. One that is a guess is shown if they are there. */
  async review({ plan, routine }: Planned): Promise<void> {
    if (!routine?.unreviewed && !(routine?.isGuess && this.#attended && !this.#request.yes)) return;
    const reason = routine.unreviewed
      ? 'This routine was imported, and has not run here before.'
      : 'This looks like a job that you showed, in other words.';
    const text = planInWords({ steps: plan.steps });
    if (!this.#attended)
      throw new Ending(
        'needs-user',
        `${reason} Confirm it with \`farthing routines confirm\` if it is right: ${text}.`,
      );
    const covers = (plan.steps ?? []).map((step) =>
      routine.unreviewed ? inFull(stepInWords(step), step) : stepInWords(step),
    );
    const asked = {
      kind: 'confirm' as const,
      text: covers.length > 1 ? 'Follow these steps' : (covers[0] ?? text),
      reason,
      covers,
    };
    if (!(await this.#control.ask({ ...asked, ordinary: !routine.unreviewed || undefined, isPlan: true })).yes)
      throw new Ending('aborted', 'You did not allow the routine.');
  }

  /** The user's choice among the best few, or null when they take none or there is nobody to ask. */
  async pick(decision: Decision): Promise<Choice | null> {
    const best = decision.options.filter(({ choice }) => choice.kind === 'move').slice(0, PICKS_SHOWN);
    if (!this.#attended || best.length === 0) return null;
    const candidates = best.map(({ choice }) => ({ text: describeChoice(choice), p: chanceOf(choice, decision) }));
    const { index } = await this.#control.ask({
      kind: 'pick',
      text: 'Not sure enough. Which move is right?',
      candidates,
    });
    return index === null ? null : (best[index]?.choice ?? null);
  }

  /** The number of the plan that the user takes. Null when they gave other words instead. */
  async pickPlan(text: string, candidates: { text: string; p: number }[]): Promise<string | null> {
    const { interruptions } = this.#control;
    const index = this.#attended ? (await this.#control.ask({ kind: 'pick', text, candidates })).index : null;
    if (index !== null && candidates[index]) return String(index + 1);
    if (interruptions !== this.#control.interruptions) return null;
    const plans = candidates.map((one, at) => `(${at + 1}) ${one.text}.`).join(' ');
    throw new Ending('low-confidence', `It is not sure enough, and touched nothing. It thought of: ${plans}`);
  }

  async question(text: string, { calls }: Decision): Promise<string> {
    const otherwise = calls.some(({ rung }) => rung === 'writer') ? '' : ', or set up a writer model';
    if (!this.#attended) throw new Ending('needs-user', `${text} Say it in the goal${otherwise}.`);
    return (await this.#control.ask({ kind: 'question', text })).text;
  }

  /** Waits until the secret fields are gone, or the user says to go on. */
  async handOver(observe: () => Promise<Snapshot>): Promise<void> {
    const text = 'Farthing never types a password, code or card number. Enter it yourself';
    if (!this.#attended) throw new Ending('needs-user', `${text}, then run the goal again.`);
    let over = false;
    const gone = (async () => {
      let seen = false;
      while (!over) {
        const present = hasSecretField(await observe());
        if (seen && !present) break;
        seen ||= present;
        await this.#clock.sleep(LOGIN_POLL_MS, this.#control.signal);
      }
      return { type: 'resume' as const };
    })();
    try {
      await this.#control.ask({ kind: 'hand-over', text: `${text}, and the run will go on.` }, gone);
    } finally {
      over = true;
      await gone.catch(() => {});
    }
  }
}
