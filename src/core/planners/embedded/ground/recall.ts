import { is, isSecret } from '../../../act/items.ts';
import { type Referent, type Scene, sameLine, sceneOf } from '../../../execute/match/scene.ts';
import type { Item, Snapshot } from '../../../perceive/snapshot.ts';
import type { Value } from '../../../plan/schema.ts';
import { memoByObject } from '../../../words/memo.ts';
import { stemsOf } from '../../../words/terms.ts';
import { FRESH } from '../progress/ledger.ts';
import type { Clause, ValueSpan } from '../read/clause.ts';
import { ASKING, grammar, PRONOUNS, THINGS } from '../read/lexicon.ts';
import { type LiteralKind, literalsIn } from '../read/literals.ts';
import { qualifiersOf } from '../read/qualifiers.ts';
import { segmentsOf } from '../read/values.ts';
import { verbAt } from '../read/verbs.ts';
import { contentOf, type Word } from '../read/words.ts';
import type { Task } from '../task.ts';
import { accountFor, roleFeatures } from './account.ts';
import { demandOf } from './demand.ts';
import { type Features, scoreOf } from './features.ts';
import { sigmoid } from './model.ts';
import { applyOrder, isOrdered, liveQualifiers } from './order.ts';
import { tallies } from './tally.ts';

/** Something on the screen that could be an answer, with the text that names it as its target's label. */
interface Fact {
  target: Referent;
  text: string;
  /** `sentence` is named by its own words, so the answer is somewhere inside it. */
  shape: 'value' | 'sentence' | 'state';
}

export interface Recalled {
  text: string;
  item: Item | null;
  features: Features;
  score: number;
  counted?: Value;
}

const LONGEST_NAME = 60;

const factsOf = memoByObject((scene: Scene): Fact[] => {
  const { items } = scene.snapshot;
  return scene.targets.flatMap((target): Fact[] => {
    const { item, kind, order } = target;
    if (target.option !== null || isSecret(item) || (scene.web && item.chrome)) return [];
    if (kind === 'toggle')
      return is(item, 'checked') || is(item, 'unchecked')
        ? [{ target, text: is(item, 'checked') ? 'on' : 'off', shape: 'state' }]
        : [];
    if (is(item, 'in-closed-menu')) return [];
    if (kind === 'option' || item.role === 'tab') {
      const label = item.groups?.at(-1) ?? item.role;
      return is(item, 'checked') || is(item, 'selected')
        ? [{ target: { ...target, label }, text: item.label, shape: 'value' }]
        : [];
    }
    const lines = (text: string): Fact[] =>
      text
        .split(/\n|(?<=[.!?])\s+(?=\p{Lu})|\s[·|•]\s/u)
        .slice(0, 200)
        .flatMap((line): Fact[] => {
          const [, name, value] = /^([^:=]{1,60}?)\s*[:=]\s+(.+)$/.exec(line.trim()) ?? [];
          if (name && value) return [{ target: { ...target, label: name }, text: value, shape: 'value' }];
          return line.trim()
            ? [{ target: { ...target, label: line.trim() }, text: line.trim(), shape: 'sentence' }]
            : [];
        });
    // A sheet's cell goes by its column's heading as well as by its address.
    if (item.value && item.role === 'cell' && item.column)
      return [item.label, item.column].map((label) => ({
        target: { ...target, label },
        text: item.value ?? '',
        shape: 'value',
      }));
    if (item.value)
      return [
        { target, text: item.value, shape: 'value' },
        ...(item.role === 'textarea' || item.role === 'terminal' ? lines(item.value) : []),
      ];
    if (item.label === '' || kind === 'field' || (kind === 'button' && item.role !== 'link')) return [];
    const facts = lines(item.label);
    const before = items[order - 1];
    const follows =
      before &&
      before.label !== '' &&
      before.label.length <= LONGEST_NAME &&
      /^(?:text|cell|heading|columnheader|listitem)$/.test(before.role) &&
      (!item.row || !before.row || before.row.index === item.row.index);
    const adjacent =
      follows &&
      (sameLine(before, item) ||
        before.bounds.width === 0 ||
        item.facts !== undefined ||
        Math.abs(before.bounds.x - item.bounds.x) < 40);
    if (item.column) facts.push({ target: { ...target, label: item.column }, text: item.label, shape: 'value' });
    if (adjacent && (!item.column || scene.rows.get(target.row ?? '')?.length === 2))
      facts.push({ target: { ...target, label: before.label }, text: item.label, shape: 'value' });
    else if (item.row && !item.column)
      facts.push({ target: { ...target, label: '' }, text: item.label, shape: 'value' });
    return facts;
  });
});

const KIND_WORDS = (['email', 'url', 'phone', 'date', 'time', 'amount'] as const).map((kind) => ({
  kind,
  stems: stemsOf(kind === 'amount' || kind === 'date' ? grammar.kinds[kind] : kind),
}));
const NUMERIC: LiteralKind[] = ['amount', 'number'];

/** The kinds of literal that would answer the words. */
function wantedKinds(words: Word[]): LiteralKind[] {
  const text = words.map(({ lower }) => lower).join(' ');
  if (/^(?:which|who)\b/.test(text)) return [];
  if (/\bhow (?:many|old|long|far|big|tall|high)\b/.test(text)) return ['number'];
  if (/\bhow much\b|^what (?:did|do|does|am|is) .*\b(?:pay|paying|spend|owe|charge|earn)\b/.test(text)) return NUMERIC;
  if (/\bwhen\b|\bwhat time\b/.test(text)) return ['date', 'time'];
  const named = KIND_WORDS.find(({ stems }) => words.some((word) => !word.proper && stems.has(word.stem)))?.kind;
  if (named) return named === 'amount' ? NUMERIC : [named];
  return /\b(?:code|number|id|reference|pin)\b/.test(text) ? ['code', 'number', 'phone'] : [];
}

/** The literal of a wanted kind that is nearest after the words that name it. */
function literalFor(text: string, kinds: LiteralKind[], words: Word[]): string | null {
  if (kinds.length === 0 || text.length > 400) return null;
  const found = literalsIn(text).filter(
    (literal) => kinds.includes(literal.kind) && !words.some((word) => word.literal?.text === literal.text),
  );
  const anchor = Math.max(...contentOf(words).map((word) => text.toLowerCase().indexOf(word.stem)));
  const distance = ({ start, end, kind }: (typeof found)[number]) =>
    kinds.indexOf(kind) * 30 + (start >= anchor ? start - anchor : (anchor - end) * 1.5);
  return found.sort((a, b) => distance(a) - distance(b))[0]?.text ?? null;
}

/** The verb of `who sings…` or `when does it open` relates what is asked to what is named, and no label need say it. */
function isQuestionVerb(words: Word[], i: number): boolean {
  const helped = words.slice(0, 3).some(({ lower }) => /^(?:do|does|did|will)$/.test(lower));
  return (
    !words[i]?.proper &&
    (words[i - 1]?.lower === 'who' ||
      (helped && i === words.length - 1 && !words[i - 1]?.stop && verbAt(words, i) !== null))
  );
}

/** What the screen says in answer to a clause, best first. */
export function recall(task: Task): Recalled[] {
  const { clause, scene } = task;
  const { words, matcher } = demandOf(clause);
  const kinds = wantedKinds(words);
  const unit = clause.words.find(
    (word, i) =>
      /^(?:word|line|letter|character|sentence)$/.test(word.lower) &&
      clause.qualifiers.ordinal?.words.includes(clause.words[i - 1] as Word),
  );
  const qualifiers = { ...liveQualifiers(task), ...(unit ? { ordinal: undefined } : {}) };
  const yesOrNo =
    /^(?:is|are|was|does|did|do|has|have|am)$/.test(words[0]?.lower ?? '') ||
    words.some(({ lower }) => lower === 'whether' || lower === 'if');
  const wantsName =
    /^(?:which|who)/.test(words.find(({ lower }) => /^(?:which|who|what|how|when)$/.test(lower))?.lower ?? '') ||
    (isOrdered(qualifiers) && kinds.length === 0);
  const entries = factsOf(scene).flatMap(({ target, text, shape }) => {
    const literal = literalFor(text, kinds, words);
    const asksKind = (word: Word) => literal !== null && wantedKinds([word]).length > 0;
    const account = accountFor(
      target,
      task,
      (i) =>
        !ASKING.has(words[i]?.lower ?? '') &&
        !isQuestionVerb(words, i) &&
        !asksKind(words[i] as Word) &&
        !(isOrdered(qualifiers) && i > 0 && words[i - 1]?.lower === 'which'),
    );
    const role = roleFeatures(target, qualifiers);
    // `the room number` is not just any number, though no screen need say `room`.
    const sorted = words.some((word, i) => THINGS.has(word.stem) && words[i + 1]?.generic && !isOrdered(qualifiers));
    const vague = !sorted && account.missed.every((i) => words[i]?.generic);
    const speaks = account.named.length + account.placed.length > 0 || matcher.with(target.label).exact;
    const likeness = task.meaning && shape !== 'state' ? task.meaning.likeness(demandOf(clause).gist, target.label) : 0;
    if (
      !speaks &&
      likeness === 0 &&
      !(vague && (role.roleNamed || literal || unit || (isOrdered(qualifiers) && target.row)))
    )
      return [];
    const features: Features = {
      recall: 1,
      ...account.features,
      ...role,
      verbatim: 0,
      rivalRow: target.row ? (account.features.rivalRow ?? 0) : 0,
    };
    if (!speaks && vague) Object.assign(features, { roleOnly: role.roleNamed || unit ? 1 : 0.5, unexplained: 0 });
    if (!features.nameMissed) features.meaning = likeness * (features.unexplained ?? 0);
    if (shape === 'sentence')
      Object.assign(features, { labelExact: 0, labelCovered: Math.min(features.labelCovered ?? 0, 0.3), conflict: 0 });
    if (kinds.length > 0) features[literal ? 'kindFits' : 'kindClash'] = literal ? 1 : /\d/.test(text) ? 0.1 : 0.5;
    if (matcher.with(text).covered > 0.7 && !yesOrNo && !(literal && shape === 'sentence')) features.echo = 1.5;
    if (shape === 'state') features[yesOrNo ? 'kindFits' : 'kindClash'] = yesOrNo ? 1 : 0.3;
    if (wantsName && target.row && shape === 'value')
      features.roleFits =
        scene.rows.get(target.row)?.find((item) => /\p{L}{2}/u.test(item.value ?? item.label) && !item.facts) ===
        target.item
          ? 2
          : 0;
    // A table's first column says which row it is, and answers little else.
    const heads =
      target.item.column && scene.rows.get(target.row ?? '')?.[0] === target.item && !target.item.facts?.date;
    if (heads && !wantsName && !words.some(({ lower }) => /^(?:number|id|name|title|code|called)$/.test(lower)))
      features.echo = Math.max(features.echo ?? 0, kinds.length > 0 || yesOrNo ? 1.5 : 0.3);
    if (target.item.chrome) features.chrome = 0.7;
    if (/^(?:where|who)$/.test(words[0]?.lower ?? '') && (target.item.facts || !/\p{L}{2}/u.test(text)))
      features.kindClash = 1;
    const asked = words.findIndex(({ lower }) => lower === 'which' || lower === 'what') + 1;
    if (
      wantsName &&
      asked > 0 &&
      !words[asked]?.stop &&
      target.row &&
      shape === 'value' &&
      (matcher.with(target.label).said[asked] ?? 0) > 0.7
    )
      Object.assign(features, { roleFits: 4, unexplained: 0 });
    else if (wantsName && isOrdered(qualifiers) && !/\p{L}{2}/u.test(text)) features.kindClash ??= 0.7;
    if (unit && !/\s/.test(text)) features.kindClash = 1;
    if (unit && target.item.value === text) features.roleFits = 1;
    let answer =
      shape === 'sentence' && clause.intent === 'ask' && !literal
        ? text
        : literal &&
            (shape === 'sentence' || clause.intent !== 'ask') &&
            (shape === 'sentence' || text.length > literal.length + 12)
          ? literal
          : text;
    if (shape === 'sentence' && clause.intent !== 'ask' && !literal)
      answer = /\b(?:is|are|was)\s+(.+?)\.?$/.exec(text)?.[1] ?? text;
    if (shape === 'sentence' && clause.intent === 'ask') answer = text.length <= 200 ? text : answer;
    if (shape === 'state')
      answer = `${yesOrNo ? `${(text === 'on') !== clause.words.some((word) => word.negative && !matcher.with(target.label).said[words.indexOf(word)]) ? 'Yes' : 'No'}, ` : ''}${target.label} is ${text}`;
    if (unit) answer = partOf(text, unit.lower, clause.qualifiers.ordinal?.n ?? 1);
    return answer ? [{ target: { ...target, kind: 'text' as const, twin: false }, features, text: answer }] : [];
  });
  const { roles, ...order } = qualifiers;
  applyOrder(entries, entries.some(({ target }) => target.row) && !roles ? order : qualifiers, task);
  return [
    ...entries.map(({ target, features, text }) => ({ text, item: target.item, features })),
    ...aboutWindow(task),
    ...tallies(task),
  ]
    .map((entry) => ({ ...entry, score: scoreOf(entry.features, task.weights) }))
    .sort((a, b) => b.score - a.score);
}

function partOf(text: string, unit: string, n: number): string {
  const parts =
    unit === 'word'
      ? (text.match(/[\p{L}\p{N}'’-]+/gu) ?? [])
      : unit === 'line'
        ? text.split('\n').filter(Boolean)
        : unit === 'sentence'
          ? text.split(/(?<=[.!?])\s+/)
          : [...text];
  return parts.at(n > 0 ? n - 1 : n) ?? '';
}

/** The page's address or the window's title, when that is all that is asked. */
function aboutWindow({ clause, scene: { snapshot } }: Task): Omit<Recalled, 'score'>[] {
  const said = contentOf(clause.words).filter(
    (word) => !word.generic && !/^(?:tab|browser|web|open)$/.test(word.lower),
  );
  const ofPage = clause.words.some(({ lower }) => /^(?:page|site|tab|window|url|browser)$/.test(lower));
  if (said.length !== 1 || !ofPage) return [];
  const title = snapshot.window.replace(/ [-–—] [^-–—]+$/, '');
  const text = /^(?:url|address|link)$/.test(said[0]?.lower ?? '')
    ? snapshot.url
    : said[0]?.lower === 'title'
      ? title
      : null;
  return text ? [{ text, item: null, features: { spelledOut: 1 } }] : [];
}

const clauseFor = memoByObject((span: ValueSpan) =>
  memoByObject(
    ({ overheard }: Clause): Clause => ({
      text: span.text,
      intent: 'transfer',
      verbClass: 'state',
      verb: [],
      words: span.words,
      // `it` is whatever the remark before it spoke of.
      borrowed: contentOf(span.words).length === 0 ? overheard : [],
      aside: [],
      overheard: contentOf(span.words).length === 0 ? overheard : [],
      remark: false,
      segments: segmentsOf(span.words),
      values: [],
      qualifiers: qualifiersOf(span.words),
      negated: false,
      command: null,
      job: null,
      group: 0,
      sequenced: false,
    }),
  ),
);

/** How many earlier screens are searched for a value. */
const REMEMBERED_SCREENS = 12;

/** The value that a phrase such as `that total` points at: one read earlier, else one on this or an earlier screen. */
export function recallValue(span: ValueSpan, task: Task): { text: string; item: Item | null; p: number } | null {
  const { memory } = task.ledger;
  const content = contentOf(span.words).filter(
    (word) => !word.generic && !/^(?:answer|copied|clipboard)$/.test(word.lower),
  );
  const repeatsRead =
    memory && content.every((word) => task.clauses[memory.clause]?.words.some(({ stem }) => stem === word.stem));
  if (memory && (repeatsRead || (PRONOUNS.has(span.words[0]?.lower ?? '') && content.length === 1)))
    return { text: memory.text, item: null, p: 1 };
  // A longer phrase that starts the same way only goes on to say where the value is to go.
  const shorter = task.clause.values.find((other) => other.form === 'reference' && other.start === span.start);
  const goesOn = span.words.some(({ lower }) => /^(?:into|to|as)$/.test(lower));
  if (shorter && shorter.end < span.end && (goesOn || (memory && recallValue(shorter, task)?.item === null)))
    return null;
  // Outside a clause that enters or sets, `the kettle` is a thing and not a value to be looked up.
  if (
    contentOf(span.words).length + task.clause.overheard.length === 0 ||
    (task.clause.verbClass !== 'enter' &&
      task.clause.intent !== 'transfer' &&
      !(task.clause.intent === 'set' && span.link === 'to') &&
      task.clause.command?.kind !== 'sum')
  )
    return null;
  const earlier = task.situation.history.slice(-REMEMBERED_SCREENS).map(({ before }) => before);
  let best: Recalled | undefined;
  // A calculator's own display is no operand.
  const screens = [task.scene.snapshot, ...earlier.reverse()].filter(
    (seen) =>
      task.clause.command?.kind !== 'sum' || seen.target?.id === earlier.at(-1)?.target?.id || earlier.length === 0,
  );
  for (const snapshot of new Set<Snapshot>(screens)) {
    const [found] = recall({
      ...task,
      scene: sceneOf(snapshot),
      clause: clauseFor(span)(task.clause),
      soFar: FRESH,
    });
    if (found && found.score > (best?.score ?? -0.5) + 0.5) best = found;
  }
  return best ? { text: best.text, item: best.item, p: sigmoid(best.score) } : null;
}
