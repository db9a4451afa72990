import { is, isSecret } from '../../../act/items.ts';
import { isButton } from '../../../execute/match/buttons.ts';
import { inDialog, type Referent } from '../../../execute/match/scene.ts';
import { stemsOf, termsOf, wordingOf } from '../../../words/terms.ts';
import { listOf } from '../../../words/vocabulary.ts';
import type { ValueSpan } from '../read/clause.ts';
import { grammar } from '../read/lexicon.ts';
import type { Task } from '../task.ts';
import { demandOf } from './demand.ts';
import type { Features } from './features.ts';
import { ACCOUNTED } from './overlap.ts';

const byStems = (table: Record<string, string>) =>
  new Map(Object.entries(table).map(([key, list]) => [key, stemsOf(list)]));
const LINK_CUES = byStems(grammar.cues);
const KIND_CUES = byStems(grammar.kinds);
/** Fields for these take nothing else. */
const STRICT_KINDS = ['email', 'phone', 'url', 'date', 'secret'];
export const namesOf = (field: Referent) => [field.label, ...field.hints].filter(Boolean);
const saysAny = (field: Referent, stems: Set<string> | undefined) =>
  namesOf(field).some((name) => termsOf(name).some((term) => !term.stop && stems?.has(term.stem)));

export function isSearchBox(field: Referent): boolean {
  return namesOf(field).some((name) =>
    termsOf(name).some(({ senses }) => senses.includes('search') || senses.includes('filter')),
  );
}

export function kindFeatures(field: Referent, kind: ValueSpan['kind']): Features {
  const { role } = field.item;
  if (role === 'date' || role === 'time') return { kindFits: 1.4 };
  if (role === 'slider' || role === 'spinbutton') return { kindFits: 0.7 };
  if (isSecret(field.item)) return kind === 'secret' ? { kindFits: 2 } : {};
  if (kind === 'secret') return { kindClash: 2 };
  const own = termsOf(field.label || (field.hints[0] ?? ''));
  const strict = STRICT_KINDS.filter((name) => own.some((term) => term.senses.includes(name) || term.stem === name));
  if (strict.includes(kind)) return { kindFits: 1.5 };
  if (saysAny(field, KIND_CUES.get(kind))) return { kindFits: kind === 'name' || kind === 'number' ? 0.8 : 1 };
  if (strict.length > 0 && own.length <= 2) return { kindClash: kind === 'number' || kind === 'text' ? 0.5 : 1 };
  return STRICT_KINDS.includes(kind) && own.length > 0 && role !== 'textarea' ? { kindClash: 0.3 } : {};
}

/** How well the value's link says which field, by the job's conventions or by the preposition. */
export function linkFit(
  field: Referent,
  span: ValueSpan,
  { clause: { job, intent, verbClass }, soFar, ledger }: Task,
): number {
  const labels = job?.fields[span.link] ?? job?.fields['*'];
  if (labels) {
    const names = namesOf(field).map(wordingOf);
    if (listOf(labels).some((label) => names.includes(wordingOf(label)))) return 1.6;
    if (job?.name === 'rename' && names.some((name) => name.endsWith(` ${wordingOf('title')}`))) return 1.6;
    // The field that a job brings up with the focus is its own, though in Finder it has no label.
    const opened = soFar.acted && ledger.appeared.has(field.item.id) && is(field.item, 'focused');
    if (opened && names.length === 0 && span.link !== 'object') return 1.6;
    if (!job?.opens && saysAny(field, stemsOf(labels))) return 1.3;
  }
  if (intent === 'set' && verbClass !== 'state' && span.link === 'to' && span.field.length > 0 && !job) return 0;
  if (termsOf(field.label)[0]?.lower === span.link && termsOf(field.label).length <= 2) return 1.5;
  if (span.link === 'saying' && field.item.role === 'textarea') return 1.2;
  return saysAny(field, LINK_CUES.get(span.link)) && !(job?.opens && span.link === 'object') ? 0.8 : 0;
}

/** Whether the field, or the button that goes with it, says the clause's verb: `New task`, `Add`. */
export function servesVerb(field: Referent, task: Task): boolean {
  const { matcher, verb, traits } = demandOf(task.clause);
  const says = (target: Referent) => (matcher.saidBy(namesOf(target))[verb] ?? 0) >= ACCOUNTED;
  if (verb < 0 || !traits.transacts) return false;
  // A lone box with no button of its own is there to add to the list beside it.
  const lone = task.scene.fields.filter((other) => !other.item.chrome && !other.row && !isSearchBox(other));
  const buttonless = !task.scene.targets.some(
    ({ kind, item }) => kind === 'button' && item.form !== undefined && item.form === field.item.form,
  );
  if (
    task.scene.web &&
    traits.creates &&
    lone.length === 1 &&
    lone[0] === field &&
    buttonless &&
    task.clause.verb[0]?.senses.includes('add')
  )
    return true;
  const goesWith = (other: Referent) =>
    other.kind === 'button' &&
    !other.twin &&
    !other.item.chrome &&
    (field.item.form
      ? other.item.form === field.item.form
      : other.order > field.order && other.order <= field.order + 2);
  return (
    says(field) || task.scene.targets.some((other) => goesWith(other) && says(other) && !isButton(other, 'retreat'))
  );
}

/** The fields that can take a value now. */
export function openFields({ scene }: Task): Referent[] {
  const usable = scene.fields.filter(
    ({ item }) => !is(item, 'in-closed-menu') && (!is(item, 'readonly') || item.role !== 'textarea'),
  );
  const front = usable.filter(({ item }) => inDialog(item, scene));
  // With no tree nothing is known to be a field, but a caption stands for the box beside it.
  const captions = scene.targets.filter(({ item, kind }) => kind === 'text' && item.source === 'ocr');
  return front.length > 0 ? front : usable.some(({ item }) => !item.chrome) ? usable : [...usable, ...captions];
}

/** Of a sheet's many cells, those that the clause says something of, and the one with the cursor. */
export function namedCells({ clause, scene }: Task): Referent[] {
  const { matcher } = demandOf(clause);
  const named = scene.cells.filter(
    ({ label, item }) => matcher.with(label).exact || matcher.with(item.row?.text ?? '').any,
  );
  return scene.dialog !== null ? [] : named.length > 0 ? named : scene.cells.filter(({ item }) => is(item, 'focused'));
}

export const asksFor = (field: Referent, sense: string) =>
  namesOf(field).some((name) => termsOf(name).some(({ senses }) => senses.includes(sense)));
