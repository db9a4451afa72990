/**
 * The one place where the screen's secrets come in, and where a run's go out. The perceiver and the actor, with its
 * guard and its reading back, work on what is really there. All that lies above them gets the masked form.
 */
import type { ActContext, Actor } from '../act/actor.ts';
import { focusedItem } from '../act/items.ts';
import type { Move } from '../act/move.ts';
import type { ObserveOptions, Perceiver, Picture } from '../perceive/perceiver.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';
import type { Progress } from '../ports.ts';
import { memoByObject } from '../words/memo.ts';
import { withTexts } from './mask.ts';
import { canBe } from './names.ts';
import { paintOverSecrets } from './picture.ts';
import type { Secrets } from './secrets.ts';
import { maskSnapshot } from './snapshot.ts';

const OWN_WORDS = new Set(['refusal', 'kind', 'verb', 'mode', 'id', 'role', 'states', 'actions', 'handle']);

/** For what was made from the real screen, and quotes it without its labels. */
export const maskQuotations = <T>(data: T, secrets: Secrets): T =>
  withTexts(data, (text) => secrets.maskQuoting(text), OWN_WORDS);

export class MaskedScreen implements Actor {
  readonly #perceiver: Pick<Perceiver, 'observe' | 'picture'>;
  readonly #actor: Actor;
  readonly #secrets: Secrets;
  /** By the masked items, which outlast a copy of their snapshot. */
  readonly #real = new WeakMap<Item[], Snapshot>();

  constructor(parts: { perceiver: Pick<Perceiver, 'observe' | 'picture'>; actor: Actor; secrets: Secrets }) {
    this.#perceiver = parts.perceiver;
    this.#actor = parts.actor;
    this.#secrets = parts.secrets;
  }

  async observe(options: ObserveOptions, progress: Progress): Promise<Snapshot> {
    return this.#masked(await this.#perceiver.observe(options, progress));
  }

  /** Of the snapshot that was last observed. */
  async picture(snapshot: Snapshot, progress: Progress): Promise<Picture | null> {
    const picture = await this.#perceiver.picture(progress);
    return picture && paintOverSecrets(picture, snapshot);
  }

  readonly act: Actor['act'] = async (move, before, context, progress) => {
    const real = this.#real.get(before.items) ?? before;
    try {
      const acted = await this.#actor.act(this.#revealed(move, before, real), real, this.#within(context), progress);
      const after = this.#masked(acted.after);
      return {
        ...acted,
        after,
        effect: { ...maskQuotations(acted.effect, this.#secrets), effect: acted.effect.effect },
      };
    } catch (error) {
      // A fault can quote the value. An abort's message cannot be written to, and quotes nothing.
      if (error instanceof Error) Reflect.set(error, 'message', this.#secrets.maskQuoting(error.message));
      throw error;
    }
  };

  /** The actor remembers a run by its context, so each has one counterpart. */
  readonly #within = memoByObject((context: ActContext): ActContext => {
    const secrets = this.#secrets;
    return {
      ...context,
      // The guard lets a command run that the user spelled out, key and all.
      get goal() {
        return context.goal && secrets.reveal(context.goal);
      },
      confirm: (confirmation) => context.confirm(maskQuotations(confirmation, this.#secrets)),
    };
  });

  #masked(snapshot: Snapshot): Snapshot {
    const masked = maskSnapshot(snapshot, this.#secrets);
    this.#real.set(masked.items, snapshot);
    return masked;
  }

  #revealed(move: Move, masked: Snapshot, real: Snapshot): Move {
    const secrets = this.#secrets;
    const realOf = (id: string | null) => {
      const at = masked.items.findIndex((item) => item.id === id);
      return masked.items[at] === real.items[at] ? undefined : real.items[at];
    };
    const { item, batch, ...rest } = move;
    const revealed = withTexts(rest, (text) => secrets.reveal(text));
    const { value } = move;
    const field = item ?? focusedItem(masked);
    const naming = field && secrets.namingOf(field.column ?? field.label);
    // The effect will quote the value, cut short.
    if (value) secrets.note(value);
    if (value && naming && canBe(naming, value)) secrets.noteEntered(value);
    return {
      ...revealed,
      item: item && (realOf(item.id) ?? item),
      ...(batch && { batch: batch.map((one) => realOf(one.id) ?? one) }),
      ...(move.verb === 'drag' && { value: realOf(value)?.id ?? value }),
    };
  }
}
