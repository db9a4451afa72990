import { is } from '../../../act/items.ts';
import { entryFor } from '../propose/entry.ts';
import type { ValueSpan } from '../read/clause.ts';
import { kindOfText } from '../read/literals.ts';
import { contentOf, type Word } from '../read/words.ts';
import type { Task } from '../task.ts';
import { placeFeatures, roleFeatures } from './account.ts';
import { demandOf } from './demand.ts';
import { namedCells, namesOf, openFields, servesVerb } from './fields.ts';
import { liveQualifiers } from './order.ts';
import { ACCOUNTED, Matcher } from './overlap.ts';
import { recallValue } from './recall.ts';
import { edgeFeatures } from './spans.ts';
import { windowWords } from './windows.ts';

/** The screen's fields as one clause sees them, whichever of its values is in question. */
export function formOf(task: Task) {
  const { clause, scene, ledger } = task;
  const fields = [...openFields(task), ...namedCells(task)];
  const { words, matcher } = demandOf(clause);
  const qualifiers = liveQualifiers(task);
  const own = fields.filter(
    ({ item }) => !(scene.web && item.chrome) && !is(item, 'readonly') && !is(item, 'disabled'),
  );
  const ambient = matcher.saidBy(windowWords(scene.snapshot.app, scene.snapshot.window));
  const controls = matcher.saidBy(
    scene.targets
      .filter(({ kind, label, item }) =>
        kind === 'field'
          ? !(scene.web && item.chrome)
          : (kind === 'toggle' || kind === 'option') &&
            !is(item, 'in-closed-menu') &&
            matcher.with(label).covered > 0.7,
      )
      .flatMap((target) => namesOf(target).slice(0, target.label ? 1 : 2)),
  );
  const columns = matcher.saidBy(own.flatMap(({ item }) => (item.role === 'cell' ? [] : (item.column ?? []))));
  const at = (word: Word) => words.indexOf(word);
  const qualifying = new Set(Object.values(qualifiers).flatMap((qualifier) => qualifier.words));
  const namesControl = (word: Word) =>
    (controls[at(word)] ?? 0) >= ACCOUNTED ||
    (clause.qualifiers.roles?.words.includes(word) ?? false) ||
    (word.generic &&
      at(word) > 1 &&
      !word.proper &&
      words[at(word) - 1]?.stop === true &&
      at(word) === words.length - 1) ||
    clause.job?.filler.has(word.stem) === true ||
    task.soFar.spent.has(word.at);
  const others = task.clauses.filter(
    (other, i) => other !== clause && !ledger.byClause[i]?.closed && other.values.length > 0,
  );
  const common = new Map(
    fields.map((field) => [
      field,
      {
        serves: servesVerb(field, task),
        claimed: field.label !== '' && others.some((other) => demandOf(other).matcher.with(field.label).exact),
        features: { ...placeFeatures(field, task), ...(qualifiers.roles ? roleFeatures(field, qualifiers) : {}) },
      },
    ]),
  );

  return { task, fields, qualifiers, own, ambient, controls, columns, at, qualifying, namesControl, common };
}
export type Form = ReturnType<typeof formOf>;

/** One value of the clause, whichever field is in question. Null for one that points at nothing seen. */
export function valueIn(form: Form, span: ValueSpan) {
  const { task, fields, own, columns, at, namesControl } = form;
  const { clause, ledger } = task;
  const { matcher } = demandOf(clause);
  const rows = matcher.saidBy(
    own.flatMap(({ item }) => (item.column && item.role !== 'cell' ? (item.row?.text ?? []) : [])),
  );
  const recalled = span.form === 'reference' ? recallValue(span, task) : null;
  // What a value was called where it was read may be what its field is called.
  const source = recalled
    ? contentOf([...span.words, ...(recalled.item ? [] : (task.clauses[ledger.memory?.clause ?? -1]?.words ?? []))])
    : [];
  if (span.form === 'reference' && !recalled) return null;
  const text = recalled?.text ?? span.text;
  const kind = recalled ? (kindOfText(text) ?? 'text') : span.kind;
  const edges = edgeFeatures(span, task, namesControl);
  // A role's name, as in `with the slider`, names no one field.
  const ofRole = (word: Word) => clause.qualifiers.roles?.words.includes(word);
  if (
    span.form !== 'quoted' &&
    !recalled &&
    span.words.every((word) => columns[at(word)] === 1 || (rows[at(word)] === 1 && !word.literal))
  )
    edges.swallows = 1.5;
  const cue = new Matcher(span.cue);
  const heardBySome =
    !span.field.every(ofRole) &&
    fields.some((field) =>
      cue
        .saidBy(namesOf(field))
        .some(
          (value, i) =>
            (value >= ACCOUNTED && span.field.includes(span.cue[i] as Word) && !span.cue[i]?.generic) ||
            (value >= ACCOUNTED && span.field.length === 1 && span.field[0] === span.cue[i]),
        ),
    );
  const everywhere = (word: Word) =>
    own.length > 1 && own.every((field) => (matcher.saidBy(field.context)[at(word)] ?? 0) >= ACCOUNTED);
  const sourceCue = new Matcher(source);
  const takers = own.filter(
    ({ item }) => !ledger.uncommitted.some(({ id }) => id === item.id) && entryFor(item, text, span, task) !== null,
  );
  return { span, recalled, text, kind, edges, cue, heardBySome, everywhere, sourceCue, takers };
}
export type GivenValue = NonNullable<ReturnType<typeof valueIn>>;
