/** A clause as a step: from the move that was found for it, or from its words alone while its screen is not yet in sight. */

import { isSecret } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import { holding } from '../../../execute/match/names.ts';
import type { ReferenceKeys, Step } from '../../../plan/schema.ts';
import { MASK } from '../../../secrets/mask.ts';
import { stepOf, type Worded } from '../../step-of.ts';
import { demandOf } from '../ground/demand.ts';
import { isOrdered, liveQualifiers } from '../ground/order.ts';
import { ACCOUNTED } from '../ground/overlap.ts';
import { contentOf, isExact, isStateWord, textOf, type Word } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';

const LONGEST_PHRASE = 5;

/** The text that the words are part of: the goal, or what the user said later. */
function sourceOf({ situation: { goal, guidance } }: Task, [word]: Word[]): string {
  return (
    [goal, ...guidance.map(({ text }) => text)].find(
      (text) => word && text.slice(word.start, word.end) === word.text,
    ) ?? goal
  );
}

function phrasesOf(task: Task): string[] {
  const { clause } = task;
  const qualifying = Object.values(liveQualifiers(task)).flatMap(({ words }) => words);
  const words = [...clause.borrowed, ...clause.words].filter((word) => !qualifying.includes(word));
  const names = (word: Word | undefined) => word && !word.stop && !word.generic;
  const runs = words.flatMap((_, from) =>
    Array.from({ length: LONGEST_PHRASE }, (_, more) => words.slice(from, from + more + 1)),
  );
  const whole = runs.filter(
    (run) => names(run[0]) && names(run.at(-1)) && run.every(({ at }, index) => at === (run[0]?.at ?? 0) + index),
  );
  return [...new Set(whole.sort((a, b) => b.length - a.length).map((run) => textOf(sourceOf(task, run), run)))];
}

function pickOf(task: Task): ReferenceKeys['pick'] {
  const { ordinal, extreme, all, comparison, count, except } = liveQualifiers(task);
  if (comparison || count || except || (ordinal && extreme) || extreme?.end === 'next' || extreme?.measure === 'number')
    return undefined;
  if (extreme) return extreme.end === 'min' ? { least: extreme.measure } : { greatest: extreme.measure };
  return all ? 'all' : ordinal?.n === -1 ? 'last' : ordinal?.n;
}

export function stepFor({ move, instead, features, achieves }: Proposal, task: Task): Worded {
  const { situation, scene, clause } = task;
  if (instead?.kind === 'hand-over' || !move) {
    const field = move?.item ?? scene.snapshot.items.find(isSecret) ?? null;
    return stepOf({ ...moveOf('type', field, MASK), mode: 'replace' }, situation);
  }
  if (instead) return stepOf(move, situation, {}, { write: instead.question });
  const ranked = features.orderHit !== undefined;
  const pick = ranked ? pickOf(task) : undefined;
  const { step, computed } = stepOf(move, situation, { phrases: phrasesOf(task), pick });
  const texts = [
    ...(/^(?:set|type)$/.test(step.do) && move.verb !== 'select' ? [move.value ?? ''] : []),
    ...Object.values(move.args ?? {}).map((arg) => arg.replace(/.*\//, '')),
  ];
  const unsaid = texts.some((text) => !/^(?:on|off|)$/.test(text) && !holding(text.trim(), situation.goal));
  const counted =
    achieves.advances &&
    (clause.intent === 'transfer' ||
      clause.intent === 'set' ||
      clause.command?.kind === 'proceed' ||
      task.ledger.memory !== null);
  const placed =
    move.verb === 'drag' &&
    !holding(scene.snapshot.items.find(({ id }) => id === move.value)?.label ?? '', situation.goal);
  return {
    step,
    computed: Boolean(computed || unsaid || counted || placed || (ranked && !pick && isOrdered(liveQualifiers(task)))),
  };
}

/** What a clause comes to by its words alone. It is shown and looked for, and never carried out as it stands. */
export function guessesFor(task: Task): Step[] {
  const { clause, soFar, scene } = task;
  const { command, job, intent, verbClass } = clause;
  const said = (words: Word[]) => (words.length > 0 ? textOf(sourceOf(task, words), words) : clause.text);
  const given =
    clause.values.find(({ form }) => /^(?:quoted|assigned|entity)$/.test(form)) ??
    clause.values.find(({ form }) => form === 'object' || form === 'reference');
  const own = contentOf(clause.words).filter(
    (word) => !soFar.spent.has(word.at) && !isStateWord(word) && !word.negative,
  );
  const field = given && own.filter((word) => !given.words.includes(word));
  if (command?.kind === 'key') return [{ do: 'key', value: command.chord }];
  if (command?.kind === 'window') return [{ do: 'window', value: command.action }];
  if (command?.kind === 'sum') return [{ do: 'type', value: command.keys.join('') }];
  if (intent === 'ask' || intent === 'locate') return [{ do: 'read', on: said(own), as: 'answer' }];
  if (job && (job.opens || job.name === 'search') && given) {
    const name = (job.fields[given.link] ?? job.fields['*'] ?? 'name').split(', ')[0] ?? '';
    const rest: Step[] = [
      { do: 'set', on: name, value: given.text },
      { do: 'press', on: job.commit[0] ?? 'OK' },
    ];
    return soFar.acted || !job.opens ? rest : [{ do: 'command', value: job.commands[0] ?? job.name }, ...rest];
  }
  if (job && !scene.web) return [{ do: 'command', value: job.commands[0] ?? job.name }];
  if (given && (verbClass === 'enter' || intent === 'set')) {
    const value = given.form === 'reference' ? { write: given.text } : given.text;
    return [field?.length ? { do: 'set', on: said(field), value } : { do: 'type', value }];
  }
  if (intent === 'set')
    return [
      {
        do: 'set',
        on: said(own),
        value: clause.negated || [...clause.verb, ...clause.words].some(({ negative }) => negative) ? 'off' : 'on',
      },
    ];
  const { matcher, verb } = demandOf(clause);
  const button = scene.targets.find(
    ({ kind, row, label }) => kind === 'button' && row && (matcher.with(label).said[verb] ?? 0) >= ACCOUNTED,
  );
  const names = [...own, ...clause.borrowed].filter((word) => !word.generic && !word.stop);
  const row = names.some(isExact) ? names.filter(isExact) : names;
  const action =
    verbClass === 'hover' || verbClass === 'double-press' || verbClass === 'context-menu' ? verbClass : 'press';
  if (button && row.length > 0) return [{ do: action, on: { name: button.label, in: said(row) } }];
  return [{ do: action, on: verbClass === 'act' ? clause.text : said(own) }];
}
