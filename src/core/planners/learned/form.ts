/** Putting the goal's values in a dialog or form, whatever program it is of, and confirming it. */

import { appeared, inView, is, isProse } from '../../act/items.ts';
import { isButton, purposeOf } from '../../execute/match/buttons.ts';
import { controlName, folded } from '../../execute/match/names.ts';
import { inDialog, type Referent, usableButtons } from '../../execute/match/scene.ts';
import { keysOf, type Step, type Value } from '../../plan/schema.ts';
import { cosine } from '../../reader/language.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { ADDRESS } from './cells.ts';
import { wordBeside } from './described.ts';
import { type Desk, note, spend, unspent } from './desk.ts';
import { spanValue } from './how-tos.ts';
import { shareIn } from './overlap.ts';
import { referenceTo } from './reference.ts';
import { endingOf, folderOf, misfits, numberOf, valueFor, withEnding } from './values.ts';

/** Log odds that a value is for a field. */
const ODDS = { any: -4.5, role: 8, named: 3.5, said: 1.5, option: 5, focused: 2, sole: 2.5, renames: 4, misfit: -5 };
/** Log odds at which a value is entered though no command brought up its field. */
export const PLAINLY_PLACED = 1.5;
const CONFIRMING = ['keep', 'send', 'last', 'affirm'] as const;
const TAKES_FOLDER = /folder|directory|location|destination|path|where|\b(?:to|in)$/i;
const MOST_CONFIRMATIONS = 4;

/** What the run has brought up: the dialog in front, or else what has appeared. With no form open, all that is the page's own. */
export function scopeOf({ scene, situation, agenda }: Desk): Referent[] {
  const usable = scene.targets.filter(
    ({ item }) => !is(item, 'in-closed-menu') && !(scene.web && item.chrome && scene.dialog === null),
  );
  if (scene.dialog !== null) return usable.filter(({ item }) => inDialog(item, scene));
  const before =
    agenda.form && situation.history.slice(agenda.form.since).find(({ choice }) => !choice.reaches)?.before;
  if (!before || scene.web) return usable;
  const fresh = new Set(appeared(before, scene.snapshot));
  return usable.filter(({ item }) => fresh.has(item));
}

export const isFileDialog = (scope: Referent[]) =>
  scope.some(({ label }) => /^(?:home|desktop|documents|recent|other locations|look in|where)$/i.test(label));

/** The name that was said for a value: names and values that come in equal numbers come in the same order. */
function nameFor(span: Span, wish: Wish): string {
  const [names, values] = [spansOf(wish, 'name'), spansOf(wish, 'value', 'from', 'write')];
  const gap = (name: Span) => Math.max(span.start - name.end, name.start - span.end);
  const nearest = names.toSorted((a, b) => gap(a) - gap(b))[0];
  return (
    (names.length === values.length ? names[values.indexOf(span)] : nearest && gap(nearest) < 8 ? nearest : undefined)
      ?.text ?? ''
  );
}

interface Placing {
  span: Span;
  target: Referent;
  value: Value;
  odds: number;
}

function enteredIn({ item, label }: Referent, span: Span, desk: Desk): Value | undefined {
  const folder = span.is === 'place' ? folderOf(span.text) : undefined;
  if (folder) return TAKES_FOLDER.test(label) && item.actions.includes('type') ? folder : undefined;
  const value = spanValue(span, desk);
  if (typeof value !== 'string') return value;
  if (misfits(value, label)) return undefined;
  if (item.role === 'date' || item.role === 'time') return valueFor(value, { is: item.role }, desk.situation);
  const isNumeric = /^-?\d+(?:\.\d+)?$/.test(item.value ?? '') && /^-?[\d.,]+\s?\p{L}{0,6}$/u.test(value);
  const isCount = item.role === 'spinbutton' || item.role === 'slider' || isNumeric;
  const hasUnit = /\d\s?(?:[cm]m|in|inch|inches|pt|″|")$/.test(value) && /\D$/.test(item.value ?? '');
  if (isCount && !hasUnit) return numberOf(value) ?? (item.role === 'textfield' ? value : undefined);
  return item.role === 'combobox' && item.options && !item.actions.includes('type') ? undefined : value;
}

async function placingsOf(wish: Wish, spans: Span[], scope: Referent[], desk: Desk): Promise<Placing[]> {
  const isUsable = ({ item }: Referent) =>
    !is(item, 'disabled') && !is(item, 'readonly') && !desk.agenda.tried.includes(item.id);
  const isDocument = ({ item }: Referent) => isProse(item) && !desk.scene.web && (desk.foreseeing || !desk.agenda.form);
  const fields = scope.filter((one) => one.kind === 'field' && isUsable(one) && !isDocument(one));
  const isListed = ({ kind }: Referent) => kind === 'row' && desk.scene.dialog !== null && !isFileDialog(scope);
  const choices = scope.filter((one) => (/^(?:option|toggle)$/.test(one.kind) || isListed(one)) && isUsable(one));
  const nameOf = ({ label, hints, item }: Referent) => label || (hints[0] ?? item.groups?.at(-1) ?? '');
  const senses = await desk.language.senses(fields.map(nameOf));
  const texts = fields.filter(
    ({ item }) => item.actions.includes('type') && inView(item) && !/search|filter/i.test(item.label),
  );
  return spans.flatMap((span) => {
    const name = nameFor(span, wish) || wordBeside(span, desk);
    const typed = fields.flatMap((target, at): Placing[] => {
      const [label, value] = [nameOf(target), enteredIn(target, span, desk)];
      const near = label ? cosine(span.role, senses[at]) : 0.25;
      const odds =
        ODDS.any +
        ODDS.role * near +
        ODDS.named *
          Math.min(shareIn(name, `${label} ${target.context.at(-1) ?? ''}`), Math.sqrt(shareIn(label, name))) +
        ODDS.said * shareIn(label, wish.text) +
        (desk.agenda.form && is(target.item, 'focused') && !desk.agenda.form.filled ? ODDS.focused : 0) +
        (desk.agenda.form && texts.length === 1 && texts[0] === target ? ODDS.sole : 0) +
        (desk.agenda.form && target.item.value === desk.agenda.subject ? ODDS.renames : 0) +
        (span.is === 'place' || span.is === 'thing' ? ODDS.misfit / 2 : 0);
      return value === undefined ? [] : [{ span, target, value, odds }];
    });
    const chosen = choices.flatMap((target): Placing[] => {
      const [has, all] = [shareIn(span.text, target.label), shareIn(target.label, span.text)];
      if (has < 1 || span.is === 'from' || span.is === 'write') return [];
      const odds = ODDS.any + ODDS.option + 2.5 * all + ODDS.named * shareIn(name, target.context.join(' '));
      return [{ span, target, value: target.option ?? 'on', odds: odds - (span.is === 'value' ? 0 : 1) }];
    });
    return [...typed, ...chosen];
  });
}

/** A file's name takes the ending that the goal or the dialog gives it, and the folder that the goal names. */
function asPath(value: string, { item }: Referent, wish: Wish, scope: Referent[], desk: Desk): string {
  const spans = unspent(desk, wish.spans);
  const choosesFile = isFileDialog(scope);
  const isOfFile = choosesFile || /^(?:rename|save|export)/i.test(desk.agenda.form?.opener ?? '');
  const format = spans.find(({ text, is }) => is === 'value' && text !== value && /^\.?[a-z][a-z\d]{1,3}$/i.test(text));
  const ending = format && choosesFile ? `.${format.text.replace('.', '').toLowerCase()}` : endingOf(item.value ?? '');
  const folder =
    choosesFile && !/^[~/]/.test(value) ? spans.find(({ text }) => text !== value && folderOf(text)) : undefined;
  const name = isOfFile && /name|file|save|^$/i.test(item.label) ? withEnding(value, ending) : value;
  spend(
    desk,
    ...[folder, format && name.endsWith(format.text.toLowerCase()) ? format : undefined].filter(
      (span) => span !== undefined,
    ),
  );
  return folder ? `${folderOf(folder.text)}/${name}` : name;
}

/** The steps that put in what can be put in here, each value in the likeliest field that is left. */
export async function fill(wish: Wish, desk: Desk, least = 0): Promise<Step[]> {
  const { agenda } = desk;
  const scope = scopeOf(desk);
  const parts = agenda.form
    ? spansOf(wish, 'value', 'from', 'write', 'place', 'thing')
    : spansOf(wish, 'value', 'from', 'write');
  const isForCell = ({ end }: Span) => /^ (?:in|into) (?:cell )?[A-Z]{1,2}\d+\b/.test(desk.reading.goal.slice(end));
  const free = unspent(desk, parts).filter(
    (span) => !isForCell(span) && !(span.is === 'place' && ADDRESS.test(span.text)),
  );
  const all = (await placingsOf(wish, free, scope, desk)).sort((a, b) => b.odds - a.odds);
  const steps: [number, Step][] = [];
  for (const { span, target, value, odds } of all) {
    const isFree = ({ item }: Referent) => !agenda.tried.includes(item.id);
    if (odds < least + Number(span.lent) || agenda.spent.includes(span.start) || !isFree(target)) continue;
    const rivals = all.filter((one) => one.span === span && isFree(one.target) && one.target.item !== target.item);
    agenda.chance *= Math.exp(odds) / rivals.reduce((sum, one) => sum + Math.exp(one.odds), 0.3 + Math.exp(odds));
    const isName = typeof value === 'string' && target.kind === 'field' && agenda.form !== undefined;
    const entered = isName ? asPath(value, target, wish, scope, desk) : value;
    if (isName && /name|title|^$/i.test(target.label)) agenda.subject = String(entered).split('/').at(-1);
    spend(desk, span);
    agenda.tried.push(target.item.id);
    const on = referenceTo(target, desk.scene);
    steps.push([target.order, target.kind === 'row' ? { do: 'select', on } : { do: 'set', on, value: entered }]);
  }
  if (steps.length > 0 && agenda.form) agenda.form.filled = true;
  return steps.sort(([a], [b]) => a - b).map(([, step]) => step);
}

export const isConfirming = (label: string) => CONFIRMING.some((purpose) => isButton({ label, hints: [] }, purpose));

/** The step that confirms or closes what the run has brought up. Undefined when nothing is left to. */
export function confirm(desk: Desk): Step | undefined {
  const { scene, agenda, never } = desk;
  const { form } = agenda;
  if (
    !form ||
    form.pressed.length >= MOST_CONFIRMATIONS ||
    (scene.dialog === null && (!form.filled || form.pressed.length > 0))
  )
    return undefined;
  const scope = new Set(scopeOf(desk));
  const filled = scene.fields.find(({ item }) => agenda.tried.includes(item.id))?.item;
  const isInForm = ({ item }: Referent) =>
    scene.dialog !== null || filled?.form === undefined || item.form === filled.form;
  const buttons = usableButtons(scene).filter(
    (one) => scope.has(one) && one.item.role === 'button' && one.row === null && isInForm(one),
  );
  const place = `${scene.dialog} ${buttons.map(({ label }) => label)}`;
  const isAgain = form.pressed.includes(place);
  const canLeave = buttons.some(({ label }) => /^(?:close|cancel)$/.test(folded(label)));
  // With a value that found no field, the dialog would do something other than what was asked.
  const isUnfilled = form.hasLeft === true && form.pressed.length === 0;
  const onlyLooked = (agenda.answer !== undefined || isUnfilled) && !form.filled && canLeave;
  const worth = (button: Referent) => {
    const echoes = button.label !== '' && shareIn(button.label, `${form.opener} ${scene.dialog ?? ''}`) === 1;
    const usual = Math.max(...CONFIRMING.map((purpose) => purposeOf(button, purpose)));
    const closes = /^(?:close|done)$/.test(folded(button.label)) ? 0.2 : 0;
    const takesAll = echoes || shareIn(button.label.replace(/ all$/i, ''), form.opener) < 1 ? 0 : 1.2;
    if (onlyLooked) return closes || Number(folded(button.label) === 'cancel') / 10;
    if (isAgain || (isButton(button, 'retreat') && !echoes)) return closes;
    return (
      usual +
      takesAll +
      Number(echoes) * 0.9 +
      Number(is(button.item, 'default')) * 0.6 -
      Number(/^(?:apply|update)$/i.test(button.label)) * 0.4
    );
  };
  const [best] = buttons.filter((button) => worth(button) > 0).sort((a, b) => worth(b) - worth(a) || b.order - a.order);
  // A further question may be a warning that the job is not coming out as was meant.
  if (best && form.pressed.length > 0 && !isAgain && folded(best.label) === 'yes') note(desk, 'loose');
  if (!isAgain) form.pressed.push(place);
  if (best && never.some((one) => controlName(String(keysOf(one).name)) === controlName(best.label))) return undefined;
  if (best) return { do: 'press', on: referenceTo(best, scene) };
  const isTyped = filled?.role === 'textfield' && !isAgain && is(filled, 'focused');
  return isTyped ? { do: 'key', value: 'Enter' } : undefined;
}
