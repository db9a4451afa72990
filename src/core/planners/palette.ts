/** A program's commands and how-tos that fit what has been typed so far. It has to keep up with the keys. */

import { folded } from '../execute/match/names.ts';
import type { HowTo, HowTos } from '../knowledge/how-to.ts';
import { KINDS } from '../knowledge/markup.ts';
import { commandsOf } from '../perceive/commands/index.ts';
import type { Plan, Step, Value } from '../plan/schema.ts';
import { cosine, type Language, meanOf, type Vector } from '../reader/language.ts';
import type { Wish } from '../reader/reading.ts';
import type { Situation } from './decision.ts';
import { centresOf, filledIn, howTosOn, phraseOf } from './learned/how-tos.ts';
import { conceptOf, featuresOf, type Offered, oddsOf, understand } from './learned/ranker.ts';
import { valueFor } from './learned/values.ts';
import { bare } from './learned/ways.ts';
import { valuesFor } from './routine/reworded.ts';

export interface PaletteMatch {
  kind: 'command' | 'how-to';
  /** A command's menus and label, or a how-to's name. */
  path: string[];
  shortcut?: string;
  state?: 'on' | 'off' | 'disabled';
}
type Entry = PaletteMatch & Offered & { words: string[]; sense?: Vector; howTo?: HowTo };

const MOST = { command: 4, 'how-to': 2 };
/** Only so many get the ranker's full attention. */
const SHORTLIST = 16;
/** In log odds: what is worth showing, and what the starts of its own words add. */
const [LEAST_ODDS, SPELLED, DISABLED] = [-2.5, 6, -2];
const SHORTEST_WISH = 4;
const SURE_VALUES = 0.5;

const wordsIn = (text: string) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const plainWish = (text: string): Wish => ({
  kind: 'do',
  chances: Object.fromEntries(KINDS.map((kind) => [kind, Number(kind === 'do')])) as Wish['chances'],
  text,
  around: text,
  spans: [],
  start: 0,
  end: text.length,
});

export class Palette {
  readonly #situation: Situation;
  readonly #entries: Entry[];
  #language: Language | null = null;

  constructor(situation: Situation, sets: HowTos[]) {
    this.#situation = situation;
    const commands = commandsOf(situation.snapshot).map(({ path: given, shortcut, state }): Entry => {
      const path = given.map(bare);
      return {
        kind: 'command',
        path,
        shortcut,
        state,
        label: path.at(-1) ?? '',
        parent: path.at(-2),
        words: wordsIn(path.join(' ')),
      };
    });
    const howTos = howTosOn(sets, situation).map(
      (howTo): Entry => ({ kind: 'how-to', path: [howTo.name], label: howTo.name, words: wordsIn(howTo.name), howTo }),
    );
    this.#entries = [
      ...new Map([...commands, ...howTos.reverse()].map((one) => [`${one.kind} ${one.path}`, one])).values(),
    ];
  }

  /** Until this is through, only spelling is matched. */
  async learn(language: Language, signal?: AbortSignal): Promise<void> {
    // One by one, so that a goal which is started meanwhile does not wait for all of them.
    for (const entry of this.#entries) {
      signal?.throwIfAborted();
      const [named] = await language.senses([entry.label]);
      entry.centres = entry.howTo && (await centresOf(entry.howTo, language));
      entry.sense = entry.centres ? meanOf(entry.centres) : named;
    }
    this.#language = language;
  }

  /** Best first. */
  async matching(typed: string): Promise<PaletteMatch[]> {
    const starts = wordsIn(typed);
    const spelling = ({ words, label }: Entry) => {
      if (starts.length === 0 || !starts.every((start) => words.some((word) => word.startsWith(start)))) return 0;
      return (
        1 + Number(folded(label).startsWith(starts[0] ?? '')) + Math.min(1, starts.join(' ').length / label.length)
      );
    };
    const odds = new Map(
      this.#entries.flatMap((entry) => (spelling(entry) ? [[entry, SPELLED + spelling(entry)]] : [])),
    );
    const language = this.#language;
    if (language && typed.trim().length >= SHORTEST_WISH) {
      const understood = await understand(plainWish(typed.trim()), language);
      const best = understood.recalled.slice(0, SHORTLIST);
      const named = new Set(
        best.flatMap(({ labels }) => labels.map((label) => folded(label.split(' > ').at(-1) ?? ''))),
      );
      const shortlist = this.#entries
        .map((entry) => ({
          entry,
          near: Math.max(
            cosine(understood.sense, entry.sense),
            (named.has(folded(entry.label)) && conceptOf(entry, best)?.near) || 0,
          ),
        }))
        .sort((a, b) => b.near - a.near)
        .slice(0, SHORTLIST)
        .map(({ entry }) => entry);
      const features = await featuresOf(understood, shortlist, language);
      for (const [at, entry] of shortlist.entries())
        odds.set(entry, Math.max(odds.get(entry) ?? -Infinity, oddsOf(features[at] ?? {})));
    }
    const ranked = [...odds]
      .map(([entry, own]) => ({ entry, own: own + (entry.state === 'disabled' ? DISABLED : 0) }))
      .filter(({ own }) => own > LEAST_ODDS)
      .sort((a, b) => b.own - a.own)
      .map(({ entry: { kind, path, shortcut, state } }) => ({ kind, path, shortcut, state }));
    const kept = (['command', 'how-to'] as const).flatMap((kind) =>
      ranked.filter((one) => one.kind === kind).slice(0, MOST[kind]),
    );
    return ranked.filter((one) => kept.includes(one));
  }

  /** A how-to takes its values from what was typed where that has them, and asks for the rest. */
  async planFor({ kind, path }: Pick<PaletteMatch, 'kind' | 'path'>, typed: string): Promise<Plan | undefined> {
    if (kind === 'command') return { steps: [{ do: 'command', value: path.join(' > ') }] };
    const howTo = this.#entries.find((one) => one.howTo?.name === path[0])?.howTo;
    if (!howTo) return undefined;
    const slots = Object.entries(howTo.slots ?? {});
    const needed = slots.filter(([, { optional, otherwise }]) => !optional && otherwise === undefined);
    const phrase = howTo.say
      .map(phraseOf)
      .find(({ spans }) => needed.every(([name]) => spans.some(({ label }) => label === name)));
    const marked = phrase?.spans.filter(({ label }) => needed.some(([name]) => name === label)) ?? [];
    const found = phrase && this.#language && (await valuesFor(phrase.text, marked, typed, this.#language));
    const values = new Map<string, Value>(
      slots.flatMap(([name, { otherwise }]) => (otherwise === undefined ? [] : [[name, otherwise]])),
    );
    const asks = needed.flatMap(([name, slot]): Step[] => {
      const words =
        found && found.chance > SURE_VALUES
          ? found.values[marked.findIndex(({ label }) => label === name)]?.text
          : undefined;
      const value = words === undefined ? undefined : valueFor(words, slot, this.#situation);
      if (value !== undefined) values.set(name, value);
      return value === undefined ? [{ do: 'ask', value: `${name}? For example: ${slot.example}`, as: name }] : [];
    });
    const { steps = [], answer } = filledIn(
      howTo,
      values,
      slots.flatMap(([name, { optional }]) => (optional && !values.has(name) ? name : [])),
    );
    return { steps: [...asks, ...steps], ...(answer !== undefined && { answer }) };
  }
}
