/** When nothing in sight fits: the thing's own commands and properties, the settings, and menus that are built as they open. */

import { inView, is } from '../../act/items.ts';
import type { Referent, Scene } from '../../execute/match/scene.ts';
import type { Step } from '../../plan/schema.ts';
import type { Recalled } from '../../reader/phrases.ts';
import { spansOf } from '../../reader/reading.ts';
import { attempts, type Desk, type Outcome, opens, spend } from './desk.ts';
import { shareIn } from './overlap.ts';
import { conceptOf, type Understood } from './ranker.ts';
import type { Subject } from './subject.ts';
import { bare, commandFor, type Ranked } from './ways.ts';

/** Log odds that the nearest concept is what a wish means, from its cosine. */
export const oddsOfConcept = ([concept]: Recalled[]) => 14 * ((concept?.near ?? 0) - 0.6);
/** The same against a way that is in sight, beside which it counts for less. */
export const oddsOfUnseen = (recalled: Recalled[]) => oddsOfConcept(recalled) - 2.5;
const WORTH_SEEKING = 0.3;
const WITHOUT_ITS_MENU = 0.6;

/** The phrasebook is surer of a setting than the ranker is of this way, which is another thing. */
export function isElsewhere(way: Ranked, { recalled, wish }: Understood): boolean {
  const own = conceptOf(way, recalled.slice(0, 8));
  return (
    !way.howTo &&
    !own &&
    spansOf(wish, 'thing').length === 0 &&
    recalled[0]?.isSetting === true &&
    oddsOfConcept(recalled) > way.odds
  );
}

function settingsOf({ targets, snapshot }: Scene): Referent | undefined {
  const opensThem = (label: string) =>
    /^(?:preferences|settings|options)$/i.test(label) ||
    (/^configure /i.test(label) && shareIn(label.slice(10), snapshot.app) === 1);
  return targets.findLast(({ item, label }) => item.role === 'menuitem' && opensThem(bare(label)));
}

/** A thing's own menu tells which of several commands is for it. */
export function isForItsMenu(way: Ranked, { found }: Subject, { scene, agenda, foreseeing }: Desk): boolean {
  const isOne = found?.is === 'entry' && !found.many && found.entries[0]?.kind === 'row';
  const isFree = !scene.web && scene.dialog === null && !foreseeing && !agenda.tried.includes('menu');
  return isOne && isFree && !way.howTo && way.p < WITHOUT_ITS_MENU;
}

export function lookFurther({ span, found }: Subject, { wish, recalled }: Understood, desk: Desk): Outcome | undefined {
  const { scene, agenda } = desk;
  const hope = 1 / (1 + Math.exp(-oddsOfConcept(recalled)));
  const isMenuOpen = scene.targets.some(({ item }) => item.role === 'menuitem' && inView(item));
  if (agenda.tried.includes('menu') && isMenuOpen && attempts(desk, 'left menu'))
    return { steps: [{ do: 'key', value: 'Escape' }], hope: 1 };
  if (hope < WORTH_SEEKING) return undefined;
  if (found?.is === 'entry' && !found.many) {
    agenda.subject = found.name;
    // The menu comes first, since one click may open the thing.
    if (!scene.web && attempts(desk, 'menu')) return { steps: [{ do: 'context-menu', on: found.name }], hope };
    if (attempts(desk, 'selected')) return { steps: [{ do: scene.web ? 'press' : 'select', on: found.name }], hope };
  }
  const properties = scene.targets.find(({ item, label }) => item.role === 'menuitem' && bare(label) === 'Properties');
  if (properties && agenda.tried.includes('left menu') && scene.dialog === null && attempts(desk, 'settings')) {
    if (span) spend(desk, span);
    opens(desk, '');
    return { steps: [commandFor(properties)], hope };
  }
  const search = `search ${scene.dialog}`;
  const hasEntries = ({ label }: Referent) => scene.snapshot.items.some(({ groups }) => groups?.includes(label));
  const isUnread = (one: Referent) =>
    !scene.web &&
    inView(one.item) &&
    (one.item.role === 'menu'
      ? !hasEntries(one)
      : (one.kind === 'button' || one.item.role === 'button') &&
        (is(one.item, 'collapsed') || /menu/i.test(one.label)));
  const settings = settingsOf(scene);
  // Menu buttons are many and slow to search, and seldom hold a setting.
  const isInSettings = settings && recalled[0]?.isSetting;
  const mayHold = (one: Referent) => isUnread(one) && (one.item.role === 'menu' || !isInSettings);
  if ((scene.dialog !== null || scene.targets.some(mayHold)) && !agenda.tried.includes(search))
    return { seek: { do: 'command', value: recalled[0]?.labels[0]?.split(' > ').at(-1) ?? '' }, hope };
  const isSetting =
    recalled.slice(0, 4).some((one) => one.isSetting) ||
    /^(?:on|off)$/.test(wish.kind) ||
    (wish.kind === 'set' && agenda.told.length === 0);
  // The executor finds them under a menu button.
  const step: Step | undefined = settings
    ? commandFor(settings)
    : scene.targets.some(isUnread)
      ? { do: 'command', value: 'Preferences' }
      : undefined;
  if (!isSetting || span || !step || scene.dialog !== null || !attempts(desk, 'settings')) return undefined;
  opens(desk, '');
  return { steps: [step], hope };
}
