/** What the screen, the command index and the how-tos offer for a wish. */

import { inView, is } from '../../act/items.ts';
import { controlName } from '../../execute/match/names.ts';
import { inDialog, type Referent } from '../../execute/match/scene.ts';
import type { Step } from '../../plan/schema.ts';
import { cosine } from '../../reader/language.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { termsOf } from '../../words/terms.ts';
import { plainly } from './described.ts';
import type { Desk, OfferedHowTo } from './desk.ts';
import { type Binding, bind, centresOf, labelsIn, slotsIn } from './how-tos.ts';
import { contentOf, shareIn } from './overlap.ts';
import { conceptOf, type Features, type Offered, rank, type Understood, type Weighed, wordingOf } from './ranker.ts';
import { entryFor, isSheet } from './things.ts';
import { endingOf } from './values.ts';

export interface Way extends Offered {
  /** Those with this label, of which a row may have one each. */
  targets: Referent[];
  howTo?: OfferedHowTo;
  binding?: Binding;
}
export type Ranked = Way & Weighed<Way>;

/** Under this chance a way is not taken while there is anywhere else to look. */
export const LIKELY = 0.4;
/** With nowhere else to look, one over this is still offered. */
export const POSSIBLE = 0.15;
/** Log odds at which a way is plainly one that fits, whatever else does. */
export const PLAINLY_MEANT = 1.5;
/** A label's own words are not embedded at build time, so prose that can be pressed is left out. */
const LONGEST_LABEL = 70;
/** A how-to is taken for its own bare command unless it is so far behind, in log odds. */
const BEHIND = 2.5;
/** Only how-tos whose phrases come this near have their slots tried. */
const NEAR = 0.35;

/** The label without its dots, or the shortcut that some programs put in it. */
export const bare = (label: string) => label.replace(/(?:\s*(?:…|\.{3}|:)|\s+\(?(?:Ctrl|Alt|Shift|⌘)[-+]\S+)+$/, '');

/** The step that gives a menu's entry by its whole path. */
export const commandFor = ({ item, label }: Referent): Step => ({
  do: 'command',
  value: [...(item.groups ?? []), label].map(bare).join(' > '),
});

/** The slot of the way's how-to that the span fills. */
export const slotOf = (span: Span, way: Ranked | undefined) =>
  [...(way?.binding?.spans ?? [])].find(([, bound]) => bound.start === span.start)?.[0];

const hostOf = (url: string | null | undefined) => /^https?:\/\/([^/]+)/.exec(url ?? '')?.[1];

function controlsOn({ scene, agenda }: Desk, among = scene.targets): Way[] {
  const ways = new Map<string, Way>();
  for (const target of among) {
    const { item, kind, option, hints } = target;
    const label = bare(target.label || (hints[0] ?? ''));
    const isWorked =
      (kind === 'button' && !(item.role === 'columnheader' && scene.dialog !== null)) ||
      kind === 'toggle' ||
      item.role === 'radio';
    const isMenu = item.role === 'menu' || (item.role === 'menuitem' && is(item, 'collapsed'));
    const isBehind = scene.dialog !== null && !inDialog(item, scene);
    const isCurrent = item.role === 'tab' && is(item, 'selected');
    if (!isWorked || isCurrent || isMenu || isBehind || option !== null || label === '' || label.length > LONGEST_LABEL)
      continue;
    if (
      agenda.tried.includes(item.id) ||
      (scene.web && item.chrome && /^(?:close|minimi[sz]e|maximi[sz]e)$/i.test(label))
    )
      continue;
    const parent = item.groups?.at(-1);
    const key = `${item.role} ${item.role === 'menuitem' ? item.groups : ''} ${controlName(label)}`;
    const isFrame = scene.web && item.chrome === true && scene.snapshot.url?.startsWith('http');
    const isAway =
      item.role === 'link' && hostOf(item.url) !== undefined && hostOf(item.url) !== hostOf(scene.snapshot.url);
    const facts = {
      frame: Number(Boolean(isFrame) || isAway),
      inToolBar: Number(item.role === 'menuitem' && /toolbar$/i.test(item.groups?.[0] ?? '')),
      ofThing: Number(item.role === 'menuitem' && inView(item) && agenda.tried.includes('menu')),
      // Of two that are otherwise equal, the menu's is the surer to be given.
      disabled: Number(is(item, 'disabled')) + (item.role === 'menuitem' || !inView(item) ? 0 : 0.01),
    };
    const alias = item.shortcut === 'F2' && !/rename/i.test(label) && !isSheet(scene) ? 'Rename' : undefined;
    const way: Way = ways.get(key) ?? { label, parent, alias, isToggle: kind === 'toggle', facts, targets: [] };
    way.targets.push(target);
    ways.set(key, way);
  }
  const all = [...ways.values()];
  const onlyViews = (way: Way) => way.targets[0]?.item.groups?.[0] === 'View';
  const hasNamesake = (way: Way) => all.some((other) => other.label === way.label && other.parent && !onlyViews(other));
  return all.map((way) => (onlyViews(way) && hasNamesake(way) ? { ...way, facts: { ...way.facts, view: 1 } } : way));
}

/** How many entries its first steps need that the screen does not list. */
async function unseenBy({ plan, slots = {} }: OfferedHowTo, { spans }: Binding, desk: Desk): Promise<number> {
  const needed = desk.foreseeing ? [] : slotsIn({ steps: plan.steps?.slice(0, 1) });
  const texts = needed.flatMap((name) => (slots[name]?.is === 'item' && spans.get(name)?.text) || []);
  const found = await Promise.all(texts.map((text) => entryFor(plainly(text), desk.scene, desk.language, false)));
  return found.filter((one) => !one).length;
}

/** 1 when a file's name ends as the how-to's files do, and -1 when it ends otherwise. */
function byEnding({ slots = {} }: OfferedHowTo, { spans }: Binding): number {
  const [name, { form } = { form: '' }] = Object.entries(slots).find(([, { is, form }]) => is === 'file' && form) ?? [];
  const ending = endingOf(spans.get(name ?? '')?.text ?? '');
  return ending ? (ending.toLowerCase() === form ? 1 : -1) : 0;
}

async function howTosFor({ wish, sense, around }: Understood, desk: Desk): Promise<Way[]> {
  const ways: Way[] = [];
  const isOnPage = ({ text }: Span) =>
    desk.scene.targets.some(({ item, label }) => !item.chrome && shareIn(text, label) === 1);
  // The browser has a Delete and a Rename too, for its own bookmarks and tabs.
  const isForPage =
    desk.howTos.some(({ isOfSite }) => isOfSite) ||
    (desk.scene.web && !OF_BROWSER.test(wish.around) && spansOf(wish, 'thing').some(isOnPage));
  for (const howTo of desk.scene.dialog === null ? desk.howTos : []) {
    const centres = await centresOf(howTo, desk.language);
    const asks = howTo.plan.answer !== undefined;
    const asking = wish.chances.ask + wish.chances.count + wish.chances.sum + wish.chances.whether;
    if (
      Math.abs(Number(asks) - asking) > 0.9 ||
      !centres.some((one) => Math.max(cosine(sense, one), cosine(around, one)) > NEAR)
    )
      continue;
    const binding = await bind(howTo, wish, desk);
    const facts = {
      own: Number(howTo.isOwn),
      browsers: Number(!howTo.isOfSite && isForPage),
      unseen: await unseenBy(howTo, binding, desk),
      missing: binding.missing.length,
      left: binding.left.length,
      filled: binding.spans.size,
      ending: byEnding(howTo, binding),
    };
    const isToggle = Object.values(howTo.slots ?? {}).some((slot) => slot.is === 'switch');
    ways.push({ label: howTo.name, centres, isToggle, facts, targets: [], howTo, binding });
  }
  return ways;
}

const OF_BROWSER = /\b(?:bookmark|favou?rite|tab|history|browser|page|site|find|search)/i;
const ACTING_MENU = /^(?:insert|delete|remove|select|convert|export|import)$/i;
const FOR_GOOD = /\b(?:permanent\w*|for good|forever|for ever|completely|not .*(?:bin|trash))\b/i;

const removes = (text: string) =>
  termsOf(text).some(({ senses, negative }) => negative || senses.some((one) => /^(?:delete|close|clear)$/.test(one)));

/** Embeddings blur a wish's verb with its things, so that to delete a bookmark is near to making one. */
function byVerb({ label, howTo, isToggle, targets }: Way, wish: Wish): Features {
  const wording = wordingOf(wish);
  const [[verb], [own]] = [contentOf(wording), contentOf(label)];
  const menus = (targets[0]?.item.groups ?? []).filter((menu) => ACTING_MENU.test(menu));
  const isOtherVerb =
    menus.length > 0 &&
    !menus.some((menu) => shareIn(menu, wording) > 0) &&
    /^(?:delete|remove|select)$/i.test(menus.at(-1) ?? '') &&
    !removes(wording);
  const clashes = wish.kind === 'do' && !isToggle && verb?.senses.includes('delete') && !removes(label);
  return {
    verb: Number(verb !== undefined && verb.stem === own?.stem && verb.reversed === own.reversed),
    howToSaid: Number(howTo !== undefined && shareIn(label, wording) === 1),
    menu: Number(menus.some((menu) => shareIn(menu, wording) === 1)),
    clash: Number(clashes || isOtherVerb),
  };
}

const labelsOf = ({ label, howTo }: Way) => [label, ...(howTo ? labelsIn(howTo) : [])].map(controlName);

/** All that is not forbidden. */
export async function offeredFor(understood: Understood, desk: Desk, among?: Referent[]): Promise<Way[]> {
  const banned = desk.never.flatMap((one) => (typeof one === 'string' ? controlName(one) : []));
  const offered = [...controlsOn(desk, among), ...(among ? [] : await howTosFor(understood, desk))];
  for (const way of offered) way.facts = { ...way.facts, ...byVerb(way, understood.wish) };
  const isTooFinal = ({ label, isToggle }: Way) =>
    /permanently/i.test(label) && removes(label) && !isToggle && !FOR_GOOD.test(desk.reading.goal);
  const onlySorts = ({ targets }: Way) =>
    targets[0]?.item.role === 'columnheader' && !/\b(?:sort|order|click|press)/i.test(understood.wish.around);
  const hasValue = spansOf(understood.wish, 'value').length > 0;
  return offered.filter(
    (way) =>
      !isTooFinal(way) &&
      !(hasValue && onlySorts(way)) &&
      !labelsOf(way).some((label) => banned.includes(label)) &&
      ![...(desk.agenda.avoided ?? []), ...desk.barred].includes(way.label),
  );
}

/** Best first. Of those that do the same only one is given, and a program's own how-to before its bare command. */
export async function waysFor(understood: Understood, desk: Desk, among?: Referent[]): Promise<Ranked[]> {
  const { recalled } = understood;
  const all = await offeredFor(understood, desk, among);
  const isAkin = (a: Way, b: Way) => {
    if (a.howTo && b.howTo) return a.howTo.isOwn !== b.howTo.isOwn && controlName(a.label) === controlName(b.label);
    if (a.howTo || b.howTo) return labelsOf(a.howTo ? a : b).includes(controlName((a.howTo ? b : a).label));
    const [one, other] = [conceptOf(a, recalled), conceptOf(b, recalled)];
    const isNamesake = controlName(a.label) === controlName(b.label);
    // A long label means one thing wherever it stands, and a short one what its menu makes of it.
    const isOneCommand =
      !a.parent || !b.parent || a.label.includes(' ') || a.targets[0]?.item.role !== b.targets[0]?.item.role;
    const [first, second] = [a, b].map(({ label, targets }) =>
      [label, ...(targets[0]?.item.groups ?? [])].join(' '),
    ) as [string, string];
    const isOnePath = shareIn(first, second) === 1 && shareIn(second, first) === 1;
    return isNamesake ? isOneCommand || isOnePath : one !== undefined && one === other;
  };
  return (await rank(understood, all, desk.language, isAkin)).map((way) => {
    const isServing = ({ howTo, binding, odds }: Ranked['akin'][number]) =>
      howTo?.isOwn && binding?.missing.length === 0 && binding.left.length === 0 && odds > way.odds - BEHIND;
    const howTo = way.howTo ? undefined : way.akin.find(isServing);
    return howTo ? { ...way, ...howTo, odds: way.odds } : way;
  });
}

/** Whether the wish is for the switch to be on: by the tagger, by the phrases nearest to it, and by how the label is put. */
export function wantsOn(way: Way, { wish, sense, recalled }: Understood): boolean {
  const tagged = wish.chances.on - wish.chances.off + 0.2 * (1 - wish.chances.on - wish.chances.off);
  const [on, off] = way.centres ?? [];
  if (on) return (off ? cosine(sense, on) - cosine(sense, off) : 0) + 0.05 * tagged > 0;
  const concept = conceptOf(way, recalled);
  const isNegative = (label = '') => termsOf(label)[0]?.negative === true;
  const said = spansOf(wish, 'name').some(({ text }) => isNegative(text));
  if (!concept?.leaning) return tagged > 0 !== (isNegative(way.label) && !said && wish.kind !== 'do');
  return (
    concept.leaning + 0.1 * tagged * (isNegative(concept.labels[0]) ? 0 : 1) > 0 !==
    (isNegative(way.label) !== isNegative(concept.labels[0]))
  );
}
