import { is, isSecret } from '../../../act/items.ts';
import { inDialog, type Referent } from '../../../execute/match/scene.ts';
import { termsOf, wordingOf } from '../../../words/terms.ts';
import { entryFor } from '../propose/entry.ts';
import type { ValueSpan } from '../read/clause.ts';
import { THINGS } from '../read/lexicon.ts';
import { isExact, type Word } from '../read/words.ts';
import { isNearMiss } from './account.ts';
import { demandOf } from './demand.ts';
import type { Features } from './features.ts';
import { asksFor, isSearchBox, kindFeatures, linkFit, namesOf } from './fields.ts';
import type { Form, GivenValue } from './form.ts';
import { ACCOUNTED } from './overlap.ts';
import { isUnitOf } from './spans.ts';

/** What people call a large box for free text, whatever it is labelled. */
const PROSE = /^(?:message|comments|description)$/;
const FORMS: Record<ValueSpan['form'], keyof Features> = {
  quoted: 'valueQuoted',
  entity: 'valueEntity',
  name: 'valueName',
  object: 'valuePlaced',
  assigned: 'valuePlaced',
  tail: 'valueLoose',
  loose: 'valueLoose',
  reference: 'valueRecalled',
};

/** How far the clause's words say that the value is for this field. Null when it cannot be. */
export function naming(field: Referent, value: GivenValue, form: Form) {
  const { task, fields, qualifiers, ambient, controls, at, qualifying, common } = form;
  const { span, recalled, text, kind, edges, cue, heardBySome, everywhere, sourceCue } = value;
  const { clause } = task;
  const { words, matcher, verb } = demandOf(clause);
  const { item } = field;
  const move = recalled?.item?.id === item.id ? null : entryFor(item, text, span, task);
  const shared = common.get(field);
  if (!move || !shared) return null;
  if (wordingOf(field.label) === wordingOf(span.text.replace(/^cell /, '')) && span.form !== 'quoted') return null;
  if (span.part && !asksFor(field, span.part)) return null;
  if (isSecret(item) && (span.form === 'loose' || span.form === 'tail') && clause.verbClass !== 'enter') return null;
  const names = namesOf(field);
  const named = cue.saidBy(names);
  const placed = cue.saidBy(field.context);
  const heard = span.cue.filter(
    (word, i) =>
      (named[i] ?? 0) >= ACCOUNTED &&
      (!qualifying.has(word) || word.generic || !clause.qualifiers.roles?.words.includes(word)),
  );
  const inContext =
    field.twin || item.row || item.role === 'cell'
      ? matcher.saidBy([...field.context.slice(0, 1), item.column ?? ''])
      : [];
  const around = [
    ...new Set([
      ...span.cue.filter((_, i) => (placed[i] ?? 0) >= ACCOUNTED),
      ...words.filter(
        (word, i) => (inContext[i] ?? 0) >= ACCOUNTED && !word.stop && i !== verb && !span.words.includes(word),
      ),
    ]),
  ];
  // `make it 3 copies`, `name it X`, `email bob@…`: the verb may be the label too.
  const verbNames =
    clause.verb.length > 0 &&
    (span.link === 'object' ||
      (span.form !== 'loose' && span.form !== 'tail' && termsOf(field.label).at(-1)?.lower === span.link)) &&
    verb >= 0 &&
    matcher.with(field.label).covered > 0.7 &&
    (matcher.with(field.label).said[0] ?? 0) > 0.9;
  const link = span.part ? 1.3 : linkFit(field, span, task);
  if ((span.form === 'tail' || field.kind === 'text') && heard.length === 0 && !shared.serves && link < 1.3)
    return null;
  const needed = span.field.filter(
    (word) => !qualifying.has(word) && !task.soFar.spent.has(word.at) && !clause.job?.filler.has(word.stem),
  );
  const missed = needed.filter(
    (word) => !heard.includes(word) && !around.includes(word) && (ambient[at(word)] ?? 0) < ACCOUNTED,
  );
  const weight = (list: Word[]) => list.reduce((sum, word) => sum + (word.generic ? 0.25 : 1), 0);
  const features: Features = {
    fill: 1,
    [FORMS[span.form]]: 1,
    ...shared.features,
    ...edges,
    ...kindFeatures(field, kind),
  };
  if (span.form === 'tail' && heard.length > 0) features.valueLoose = 0;
  if (recalled) features.valueRecalled = recalled.p;
  const covered =
    heard.length > 0 ? Math.max(...names.map((name, i) => cue.with(name).covered * (i === 0 ? 1 : 0.85))) : 0;
  if (verbNames && span.link !== 'object') features.entering = 1;
  if (covered > 0 || verbNames) Object.assign(features, { cueCovered: verbNames ? 1 : covered, cueSaid: 1 });
  if (around.some((word) => !heard.includes(word) && !word.generic && !everywhere(word))) features.contextSaid = 0.7;
  if (heardBySome && heard.length === 0) features.outdone = 1;
  else if (!heardBySome && covered === 0 && sourceCue.with(field.label).covered > 0.45)
    Object.assign(features, { cueCovered: sourceCue.with(field.label).covered, cueSaid: 1 });
  if (
    field.twin &&
    !features.contextSaid &&
    !qualifiers.ordinal &&
    !qualifiers.all &&
    words.some((word) => isExact(word) && !span.words.includes(word))
  )
    features.twinUnsettled = 0.5;
  const rowWords = field.twin
    ? matcher.saidBy(fields.filter((other) => other.twin).flatMap(({ context }) => context.slice(0, 1)))
    : [];
  if (
    words.some(
      (word, i) =>
        (rowWords[i] ?? 0) >= ACCOUNTED &&
        !word.stop &&
        !word.generic &&
        i !== verb &&
        ![...span.words, ...heard, ...around].includes(word),
    )
  )
    features.rivalRow = 1;
  if (missed.some((word) => !word.generic && isNearMiss(words, at(word), [field.label]))) features.nearLabel = 1.5;
  const halved =
    !span.part &&
    clause.values.some((other) => other.part && other.start === span.start) &&
    (asksFor(field, 'forename') || asksFor(field, 'surname'));
  if (halved && !heard.some(({ lower }) => lower !== 'name')) features.swallows = 1;
  // The verb's own object names the thing that is made, and need not name a field.
  const unpicked = clause.job?.opens && !task.soFar.acted && missed.some(isExact) && !clause.job.fields.object;
  const excused =
    (link >= 0.8 && verb >= 0 && !unpicked) ||
    (shared.serves && missed.every(({ generic }) => generic)) ||
    (item.role === 'textarea' &&
      !heardBySome &&
      missed.every(({ senses }) => senses.some((sense) => PROSE.test(sense))));
  const strictly = excused ? 0 : names.length === 0 ? 0.3 : 1;
  if (missed.length > 0) features.fieldMissed = (strictly * weight(missed)) / Math.max(weight(needed), 1);
  if (excused && link === 0 && item.role === 'textarea' && missed.length > 0) features.linkCue = 0.6;
  if (link > 0) features.linkCue = heard.length > 0 ? link / 3 : link;
  if (task.meaning && !heardBySome && heard.length === 0 && names[0] && item.role !== 'cell') {
    const about = needed.length > 0 ? needed : span.cue.length > 0 ? span.cue : span.words;
    const likeness = Math.max(
      task.meaning.likeness(about.map(({ lower }) => lower).join(' '), names[0]),
      needed.length > 0 ? 0 : task.meaning.likeness(span.text, names[0]),
    );
    features.meaning = likeness * (needed.length > 0 ? 1.6 : 0.8);
  }
  const spends = [
    ...span.words,
    ...clause.words.filter((word) => isUnitOf(span, word, clause) && !(controls[at(word)] ?? 0)),
    ...heard,
    ...around.filter((word) => needed.includes(word) || field.twin || item.row),
    ...(link >= 0.8 && verb >= 0 ? [] : needed),
  ];
  return { target: field, move, features, spends, heard, around, link, covered, shared };
}
type Placing = NonNullable<ReturnType<typeof naming>>;

/** Adds what the rest of the screen and the run so far say for or against it. */
export function inItsSetting(placing: Placing, { span, kind, takers }: GivenValue, form: Form): Placing {
  const { target: field, features, heard, around, link, covered, shared } = placing;
  const { task, qualifiers, own, columns, at, common } = form;
  const { clause, scene, index, ledger } = task;
  const { words, matcher, verb } = demandOf(clause);
  const { item } = field;
  const peers = takers.filter((other) => other === field || !isSearchBox(other));
  const sameRole = qualifiers.roles
    ? peers.filter((other) => qualifiers.roles?.roles.includes(other.item.role))
    : peers;
  const invited =
    clause.verbClass === 'enter' ||
    shared.serves ||
    (task.soFar.acted && ledger.appeared.has(item.id)) ||
    task.soFar.filled ||
    (verb >= 0 && inDialog(item, scene)) ||
    (clause.intent !== 'activate' && (features.kindFits ?? 0) > 0);
  const misnamed = field.label !== '' && (features.fieldMissed ?? 0) > 0.5;
  if (invited && sameRole.length === 1 && sameRole[0] === field)
    features.onlyField = misnamed ? (clause.verbClass === 'enter' ? 0.5 : 0) : 1;
  if (task.soFar.acted && ledger.appeared.has(item.id)) features.entering = 1;
  // What is searched for goes in the one field of the search form that is left.
  const sorts = THINGS.has(words[at(span.words.at(-1) as Word) + 1]?.stem ?? '');
  if (clause.job?.name === 'search' && task.soFar.filled && features.onlyField && sorts)
    Object.assign(features, { entering: 1, cutShort: 0, linkCue: 0.5 });
  if (clause.verbClass === 'enter' || (clause.intent !== 'activate' && heard.length > 0)) features.entering = 1;
  if (shared.serves && span.link !== 'to' && span.link !== 'in')
    features.verbsField = own.filter((other) => common.get(other)?.serves).length > 1 ? 0.4 : 1;
  if (is(item, 'focused') && invited) features.focused = 1;
  if (!item.value) features.empty = 1;
  if (
    isSearchBox(field) &&
    heard.length === 0 &&
    link < 1.3 &&
    !shared.serves &&
    !(clause.verbClass === 'enter' && own.length === 1)
  )
    features.searchBox = 1;
  // Nothing is archived or deleted by being searched for, whatever the box is called.
  if (
    isSearchBox(field) &&
    verb >= 0 &&
    !shared.serves &&
    !clause.job &&
    !clause.verb[0]?.senses.some((sense) => sense === 'search' || sense === 'filter')
  )
    features.searchBox = 2.5;
  if (
    (shared.claimed && covered < 0.9) ||
    (ledger.uncommitted.some(({ id }) => id === item.id) && heard.length === 0 && item.role !== 'textarea') ||
    (task.soFar.filled &&
      ledger.uncommitted.some(({ id }) => id === item.id) &&
      ledger.filledBy.at(-1) === index &&
      !qualifiers.all)
  )
    features.claimed = 1.5;
  // A job's fields are in the dialog that it opens, and a document is not a field of anything.
  if (clause.job?.opens && !task.soFar.acted && link < 1.6) features.claimed = 3;
  if (
    verb >= 0 &&
    item.role === 'textarea' &&
    !scene.web &&
    link < 1.2 &&
    !/^(?:add|append)$/.test(clause.verb[0]?.lower ?? '')
  )
    features.claimed = 1.5;
  if (scene.web && item.chrome && heard.length === 0) features.chrome = 2.5;
  else if (
    item.chrome &&
    link < 1.3 &&
    heard.every(({ generic }) => generic) &&
    (own.length > 1 || clause.verbClass !== 'enter')
  )
    features.chrome = 2.5;
  // In a grid, the column that the clause names is the only one.
  if (item.column && item.role !== 'cell' && columns.includes(1) && !matcher.with(item.column).any)
    features.rivalRow = 1;
  // A new figure for a row replaces the figure that it has.
  if (item.role === 'cell' && heard.length === 0 && around.length > 0 && /^(?:number|amount)$/.test(kind))
    features[/^\W?\d/.test(item.value ?? '') ? 'kindFits' : 'kindClash'] = item.value ? 1.2 : 0.3;
  return placing;
}
