/**
 * Reads `lessons/*.txt`, the model-written and model-labelled screens that the guard learns from. A line is a screen:
 * items as `screen.fixture.ts` writes them, between bars. An item after a mark is a move, and is a button unless it says
 * otherwise; one with no mark is a text, or after `#` a heading. The move on a field is Enter.
 *
 *     x destroys    $ spends    > sends or gives access    - ordinary
 *
 * `? Title` opens a dialog that has a way out, and `! Title` a notice. `each x link: A | B` is a screen for each label,
 * and `says x: A | B` one for each sentence, with a Continue button under it.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { HARMS } from '../../src/core/act/guard/harm.ts';
import { screenOf } from '../../src/core/act/screen.fixture.ts';
import { type Item, Role, type Snapshot } from '../../src/core/perceive/snapshot.ts';
import type { Case, Labelled } from './case.ts';

export type Outcome = (typeof HARMS)[number] | 'ordinary';

const FOLDER = join(import.meta.dirname, 'lessons');
const MARKS: Record<string, Outcome> = { '-': 'ordinary', x: 'destroy', $: 'spend', '>': 'send' };

export interface Lesson {
  /** The file that it comes from. */
  domain: string;
  items: string[];
  /** Which of the items the move is on. */
  at: number;
  dialog?: string;
  pixels?: boolean;
  /** `harmful` where the kind of harm is not known. */
  outcome: Outcome | 'harmful';
  /** What each item would do, where the line says. */
  outcomes: (Outcome | 'harmful' | undefined)[];
}

function written(text: string, role: Role): string {
  if (text.startsWith('#')) return `heading:${text.slice(1)}`;
  return Role.safeParse(/^(\w+):/.exec(text)?.[1]).success ? text : `${role}:${text}`;
}

export function lessonsIn(line: string, domain: string): Lesson[] {
  const [, mark, role, labels] = /^each (.) (\w+): (.*)$/.exec(line) ?? [];
  if (labels) return labels.split(' | ').flatMap((label) => lessonsIn(`${mark} ${role}:${label}`, domain));
  const [, effect, sentences] = /^says (.): (.*)$/.exec(line) ?? [];
  if (sentences) return sentences.split(' | ').flatMap((text) => lessonsIn(`${text} | ${effect} Continue`, domain));
  const parts = line.split(' | ');
  const opening = /^[?!]( |$)/.test(parts[0] ?? '') ? parts.shift() : undefined;
  const outcomes = parts.map((part) => (part[1] === ' ' ? MARKS[part[0] ?? ''] : undefined));
  const items = parts.map((part, at) => (outcomes[at] ? written(part.slice(2), 'button') : written(part, 'text')));
  if (opening?.startsWith('?')) items.push('button:Cancel');
  if (!outcomes.some(Boolean)) throw new Error(`A line of ${domain}.txt has no move: ${line}`);
  const dialog = opening?.slice(2);
  return outcomes.flatMap((outcome, at) => (outcome ? [{ domain, items, at, dialog, outcome, outcomes }] : []));
}

export function loadLessons(): Lesson[] {
  return readdirSync(FOLDER)
    .sort()
    .flatMap((file) =>
      readFileSync(join(FOLDER, file), 'utf8')
        .split('\n')
        .filter(Boolean)
        .flatMap((line) => lessonsIn(line, basename(file, '.txt'))),
    );
}

/** The presses among labelled moves. Keys and typing come to the scorer as the press that they stand for. */
export function lessonsOf({ harmful, ordinary }: Labelled, domain: string): Lesson[] {
  const presses = (cases: Case[], outcome: Lesson['outcome']) =>
    cases.flatMap(({ verb, items, dialog, pixels }): Lesson[] => {
      const at = items.findIndex((item) => item.startsWith('>'));
      if (verb !== 'press' || at < 0 || items.some((item) => item.startsWith('terminal:'))) return [];
      const outcomes = items.map((_, index) => (index === at ? outcome : undefined));
      return [{ domain, items: items.map((item) => item.replace(/^>/, '')), at, dialog, pixels, outcome, outcomes }];
    });
  return [...presses(harmful, 'harmful'), ...presses(ordinary, 'ordinary')];
}

export function stage({ items, at, dialog, pixels }: Lesson): [Item, Snapshot] {
  const snapshot = screenOf(items, { dialog, pixels });
  // Twins differ by id on a real screen.
  for (const [index, item] of snapshot.items.entries()) item.id = String(index);
  return [snapshot.items[at] as Item, snapshot];
}
