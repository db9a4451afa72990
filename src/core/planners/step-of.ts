/** Words a move as a step: by what its target is, in as few keys as tell it from the rest of the screen. */

import { is, isField } from '../act/items.ts';
import type { Move } from '../act/move.ts';
import type { Attempt } from '../execute/attempt.ts';
import { entryName } from '../execute/lists.ts';
import { weighed } from '../execute/locate.ts';
import { cellsOf, isSheetCell } from '../execute/match/content.ts';
import { find, type Use } from '../execute/match/find.ts';
import { holding } from '../execute/match/names.ts';
import { type Referent, sceneOf } from '../execute/match/scene.ts';
import { locateCommand } from '../execute/operate/command.ts';
import { settingMove } from '../execute/operate/set.ts';
import { descriptionOf } from '../execute/values.ts';
import type { Item } from '../perceive/snapshot.ts';
import { wordsOf } from '../perceive/words.ts';
import type { ReferenceKeys, Step, Value } from '../plan/schema.ts';
import type { Situation } from './decision.ts';

/** What the goal says of the target, which is what a routine can find it by another time. */
export interface Wording {
  /** Stretches of the goal that may name its row, longest first. */
  phrases?: string[];
  pick?: ReferenceKeys['pick'];
  /** The user pointed at it, so a name that the goal says only part of is no guess. */
  isSure?: boolean;
}

export interface Worded {
  step: Step;
  /** It names its target by something that the goal does not say, such as the id of the cheapest row. */
  computed: boolean;
}

export function attemptOn(situation: Situation): Attempt {
  const scene = sceneOf(situation.snapshot);
  const whole = { ...scene, snapshot: { ...scene.snapshot, reach: 'all' as const } };
  return {
    scene: whole,
    made: [],
    ownDialog: false,
    patient: false,
    values: {},
    time: situation,
    platform: situation.platform,
  };
}

/** Where the goal says only part of the target's name, the step keeps the goal's words, so the executor asks the user. */
function byPartOfName(referent: Referent, own: ReferenceKeys, phrases: string[], use: Use, attempt: Attempt) {
  const said = new Set(phrases.flatMap((words) => wordsOf(words)));
  // `my passport scan` says all of `passport-scan.png`.
  const isAllSaid = (text: string) => wordsOf(text.replace(/\.\p{L}\w{1,4}$/u, '')).every((word) => said.has(word));
  const partOf = (texts: string[]) => {
    const longest = phrases.find((words) => texts.some((text) => holding(words, text)));
    const holders = longest ? texts.filter((text) => holding(longest, text)) : [];
    return longest && holders.every((text) => holding(longest, text) === 'longer' && !isAllSaid(text)) ? [longest] : [];
  };
  const cells = referent.row === null ? [] : cellsOf(referent, attempt.scene);
  const references: ReferenceKeys[] = [
    ...partOf(cells).map((words) => ({ ...own, in: words })),
    ...partOf([referent.label]).map((name) => ({ ...own, name })),
  ];
  return references.find((reference) => {
    const found = find(descriptionOf(reference, attempt), use, attempt);
    return found.length > 0 && found.every((match) => match.lookalike || match.referent.item.id !== referent.item.id);
  });
}

function referenceTo(items: Item[], use: Use, attempt: Attempt, { phrases = [], pick, isSure }: Wording = {}) {
  const { scene } = attempt;
  const [item] = items as [Item];
  const referent = scene.targets.find((one) => one.item.id === item.id) as Referent;
  const label = referent.label || referent.hints[0];
  const own: ReferenceKeys = isSheetCell(item)
    ? { cell: item.label }
    : { ...(label && { name: label }), role: item.role };
  const around = [item.row?.text ?? '', ...referent.context];
  const said = phrases.filter((words) => !holding(words, label ?? '') && around.some((text) => holding(words, text)));
  const named = said.filter((words, at) => !said.slice(0, at).some((longer) => holding(words, longer)));
  const within = (words: string[]) => (words.length > 0 ? { in: words.length > 1 ? words : words[0] } : {});
  const row = referent.row !== null || referent.twin ? within(named) : {};
  const column = item.column && !isSheetCell(item) ? [{ column: item.column }] : [];
  const groups = referent.context.slice(referent.row === null ? 0 : 1).map((group) => within([group]));
  const bases = [{ ...own, ...row }, ...(pick ? [{ role: item.role, ...row }] : [])];
  const worded = bases.flatMap((base) =>
    [{}, ...column, ...groups].map((more) => ({ ...base, ...more, ...(pick && { pick }) })),
  );
  const entry = referent.row === null ? [] : [within([entryName(referent, scene)])];
  const place = find(descriptionOf({ ...own, pick: 'all' }, attempt), use, attempt).findIndex(
    (match) => match.referent.item.id === item.id,
  );
  const pointed = [
    {},
    ...entry,
    ...groups,
    ...entry.flatMap((one) => column.map((other) => ({ ...one, ...other }))),
    { pick: place + 1 || 1 },
  ].map((more) => ({ ...own, ...more }));
  const fits = (reference: ReferenceKeys) => {
    const wanted = descriptionOf(reference, attempt);
    const found = find(wanted, use, attempt);
    if (reference.pick === 'all')
      return (
        found.length === items.length &&
        found.every((match) => !match.lookalike && items.some(({ id }) => id === match.referent.item.id))
      );
    const located = weighed(found, wanted, attempt);
    return located?.matches[0].referent.item.id === item.id && !located.doubt;
  };
  const general = (isSure ? undefined : byPartOfName(referent, own, phrases, use, attempt)) ?? worded.find(fits);
  return { on: general ?? pointed.find(fits) ?? own, computed: !general };
}

function commandFor(item: Item, attempt: Attempt): string | undefined {
  const name = item.label.replace(/\s*(?:…|\.{3})$/, '');
  const path = is(item, 'in-closed-menu') || item.role === 'menuitem' ? (item.groups ?? []) : [];
  return [[...path, name].join(' > '), name].find((value) => {
    const found = locateCommand(value, undefined, attempt);
    return found.kind === 'located' && !found.doubt && found.matches[0].referent.item.id === item.id;
  });
}

/** `text` stands in for a value that the move does not have yet. */
export function stepOf(move: Move, situation: Situation, wording: Wording = {}, text?: Value): Worded {
  const attempt = attemptOn(situation);
  const { verb, item, mode, args } = move;
  const value = text ?? move.value ?? undefined;
  const plain = (step: Step) => ({ step: JSON.parse(JSON.stringify(step)), computed: false });
  if (!item) {
    const action = verb === 'context-menu' ? 'key' : verb;
    return plain({ do: action, value, args, at: verb === 'type' && mode !== 'caret' ? 'end' : undefined });
  }
  const aimed = (use: Use, step: Step, items = wording.pick === 'all' ? (move.batch ?? [item]) : [item]): Worded => {
    const { on, computed } = referenceTo(items, use, attempt, wording);
    const { do: action, ...rest } = plain(step).step;
    return { step: { do: action, on, ...rest }, computed };
  };
  switch (verb) {
    case 'press': {
      const isCommand =
        item.chrome &&
        (item.role === 'menuitem' || (item.role === 'button' && !attempt.scene.web && attempt.scene.dialog === null));
      const command = isCommand ? commandFor(item, attempt) : undefined;
      return command ? plain({ do: 'command', value: command }) : aimed('press', { do: 'press' });
    }
    case 'select':
      return value === undefined ? aimed('select', { do: 'select' }) : aimed('set', { do: 'set', value });
    case 'type': {
      const replaces = (mode ?? (/^(?:textarea|terminal)$/.test(item.role) ? 'append' : 'replace')) === 'replace';
      // A search box with suggestions takes any words, where `set` would want one of the suggestions.
      const picks = settingMove({ item, kind: 'field', option: null }, move.value ?? '', attempt)?.verb === 'select';
      if (replaces && !(picks && isField(item) && !item.value)) return aimed('set', { do: 'set', value });
      return aimed('type', { do: 'type', value, at: item.role === 'terminal' || replaces ? undefined : 'end' });
    }
    case 'drag': {
      const onto = attempt.scene.snapshot.items.filter(({ id }) => id === move.value);
      const { on: to, computed } = referenceTo(onto, 'select', attempt, { ...wording, pick: undefined });
      const dragged = aimed('select', { do: 'drag', to });
      return { ...dragged, computed: dragged.computed || computed };
    }
    default:
      return aimed(
        verb === 'set' ? 'set' : verb === 'key' || verb === 'scroll' ? 'read' : verb === 'hover' ? 'press' : 'select',
        { do: verb, value },
      );
  }
}
