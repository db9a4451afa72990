import conventions from '../../../../../resources/decider/conventions.json' with { type: 'json' };
import { moveOf } from '../../../act/move.ts';
import { hasKeypad } from '../../../execute/match/keypad.ts';
import { demandOf } from '../ground/demand.ts';
import { appNamed, windowNamed } from '../ground/windows.ts';
import { propose, whole } from '../propose/proposal.ts';
import { takesValue } from '../read/context.ts';
import { contentOf, textOf } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { blind, guided } from './ways.ts';

/** Ways out of this window: a job's shortcut, a thing's context menu, another window, an app, the page before. */
export function proposeLeaving(task: Task): Proposal[] {
  const { clause, scene, soFar, situation } = task;
  const found: Proposal[] = [];
  const { snapshot } = scene;
  const { words, weights, deferrable, verb } = demandOf(clause);
  const lacking = words.some(
    (word, i) => i !== verb && (weights[i] ?? 0) > 0.25 && !deferrable[i] && !soFar.spent.has(word.at),
  );
  const chord = clause.job?.keys[situation.platform];
  const paged =
    scene.web && !/^(?:new tab|reload|back|print|select all|copy|cut|paste|undo|redo)$/.test(clause.job?.name ?? '');
  if (chord && !soFar.acted && !lacking && !paged && scene.dialog === null) {
    found.push(
      propose(
        task,
        moveOf('key', null, chord),
        { guidedSearch: 1 },
        { acts: true, quiet: /^(?:copy|save|select all)$/.test(clause.job?.name ?? '') },
      ),
    );
  }
  // A file picker shows no field for a path until it is asked to.
  const path = clause.values.some(({ kind, words: own }) => kind === 'file' && !soFar.spent.has(own.at(-1)?.at ?? -1));
  if (clause.job?.opens && soFar.acted && path && scene.dialog !== null)
    found.push(guided(task, moveOf('key', null, conventions.locationKeys[situation.platform]), 1));
  const picked = situation.history.findLast(
    ({ choice }) => choice.move.verb === 'select' || choice.move.verb === 'press',
  )?.choice.move.item;
  const chosen = snapshot.items.find((item) => item.id === picked?.id);
  if (soFar.picked && !soFar.acted && chosen && verb >= 0)
    found.push(blind(task, moveOf(scene.web ? 'hover' : 'context-menu', chosen), 0.6));
  if (clause.command?.kind === 'sum' && !hasKeypad(scene)) {
    const calculator =
      appNamed([{ ...(words[0] as (typeof words)[number]), lower: 'calculator', stop: false, literal: null }], task)
        ?.app ?? '';
    const open = snapshot.others.find(({ app, title }) => /calculator|kcalc/i.test(app + title));
    found.push(guided(task, moveOf('open', null, open?.title ?? calculator), 1));
  }
  const named = contentOf(clause.words);
  const launches =
    /^(?:launch|start|fire|visit)$/.test(clause.verb[0]?.lower ?? '') ||
    (snapshot.target === null && situation.history.length === 0) ||
    clause.words.some(({ lower }) => /^(?:app|application|program|site|website)$/.test(lower));
  if (
    (clause.intent === 'open' || launches) &&
    named.length > 0 &&
    named.length <= 3 &&
    !clause.qualifiers.roles &&
    !clause.job &&
    (launches || (clause.words[0] === named[0] && named.length === 1))
  ) {
    const name = textOf(
      situation.goal,
      named.filter((word) => !word.generic),
    );
    if (name && clause.text.includes(name))
      found.push(
        propose(task, moveOf('open', null, name), { blindSearch: 1, preference: launches ? 1.5 : 0 }, whole(task)),
      );
  }
  const fetches =
    clause.intent === 'transfer' ||
    (task.index < task.clauses.length - 1 && (clause.intent === 'locate' || takesValue(clause)));
  if (fetches || clause.intent === 'ask') {
    const { matcher } = demandOf(clause);
    // A run starts in the app that the goal names. If that is where the value is going, it comes from another.
    const here = windowNamed(
      task.clauses.slice(task.index).flatMap((other) => other.words),
      task,
    );
    const arrived = fetches && situation.history.length === 0 && here?.window === null && here.byApp;
    for (const [i, other] of snapshot.others.filter(({ kind, title }) => kind === 'normal' && title !== '').entries()) {
      const preference = matcher.with(other.title).covered + 0.3 / (i + 1);
      if (fetches || matcher.with(other.title).any)
        found.push((arrived ? guided : blind)(task, moveOf('open', null, other.title), preference + (arrived ? 1 : 0)));
    }
  }
  const last = situation.history.at(-1);
  const strayed =
    last?.choice.serves?.as === 'search' && last.choice.move.item?.role === 'link' && last.before.url !== snapshot.url;
  if (strayed)
    found.push(
      blind(task, moveOf('key', null, situation.platform === 'darwin' ? 'Mod+[' : 'Alt+ArrowLeft'), 0.05, {
        recurs: true,
      }),
    );
  return found;
}
