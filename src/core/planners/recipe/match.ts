/** Matches one clause to one app's recipes. */

import type { Progress } from '../../ports.ts';
import { type App, type AppRecipe, type Catalogue, recipeNamed } from '../../script/catalogue.ts';
import type { Machine } from '../../script/machine.ts';
import { readings, type Taken } from '../../script/phrase.ts';
import { joinPath, nameOf } from '../../script/posix-path.ts';
import { type Args, fill } from '../../script/template.ts';
import type { Situation } from '../decision.ts';
import { type Filled, fillParams, type Setting } from './fill.ts';
import { folderShown, hasDialog, isBare, isEverydayWord, isOnWeb, isWindowOf, namesOf, shows } from './front.ts';
import { SPELLED_OUT } from './places.ts';
import { isPath } from './values.ts';
import { type Wording, withoutApp } from './wording.ts';

export interface Context {
  catalogue: Catalogue;
  machine: Machine;
  situation: Situation;
  progress: Progress;
}

export interface Match {
  app: App;
  recipe: AppRecipe;
  args: Args;
  /** The name by which the goal asked for the app. */
  named: string | null;
  inFront: boolean;
  loose: number;
}

const SCOPES = ['phrases', 'phrasesOffWeb', 'phrasesInApp'] as const;

interface Reading {
  recipe: AppRecipe;
  scope: (typeof SCOPES)[number];
  taken: Taken;
  named: string | null;
  /** The name stood in the phrase's own `<app>`. */
  inPhrase: boolean;
}

function readingsOf(app: App, wording: Wording): Reading[] {
  const mention = withoutApp(wording, namesOf(app));
  const ways = [
    { tokens: wording.tokens, named: null },
    ...(mention ? [{ ...mention.rest, named: mention.name }] : []),
  ];
  // `<app>` in a phrase stands for any of the app's names.
  const names = namesOf(app).map((name) => name.toLowerCase().replace(/[^\p{L}\p{N}.' -]/gu, ''));
  const anyName = `(${names.map((name) => `${name} {app=${name.replaceAll(' ', '_')}}`).join('|')})`;
  const all = app.recipes.flatMap((recipe) =>
    SCOPES.flatMap((scope) =>
      recipe[scope].flatMap((phrase) =>
        ways.flatMap(({ tokens, named }) =>
          readings(phrase.replaceAll('<app>', anyName), tokens).map(({ app: said, ...taken }) => ({
            recipe,
            scope,
            taken,
            named: typeof said === 'string' ? said.replaceAll('_', ' ') : named,
            inPhrase: said !== undefined,
          })),
        ),
      ),
    ),
  );
  // `pause the music` does not name the app called Music.
  const plain = all.filter(({ named, taken }) => named === null && Object.keys(taken).length === 0);
  return all.filter(({ recipe, inPhrase }) => !inPhrase || !plain.some((other) => other.recipe === recipe));
}

/** `in Notes` and `the player` may as well be parts of the window in front. */
function namesApp({ named, recipe }: Reading, { snapshot }: Situation): boolean {
  if (named === null) return false;
  if (!isEverydayWord(named) && !named.endsWith('player')) return true;
  return snapshot.reach === 'all' && !hasDialog(snapshot) && !shows(snapshot, [named, ...recipe.yieldsTo]);
}

/** The path that the last step created, if it was a recipe's. */
function lastMade({ catalogue, situation }: Context): string | null {
  const step = situation.history.findLast(({ choice }) => choice.move.verb !== 'wait');
  if (step?.choice.move.verb !== 'script' || !step.effect.verified) return null;
  const creates = recipeNamed(catalogue, step.choice.move.value ?? '')?.recipe.creates;
  return creates ? joinPath(fill(creates, step.choice.move.args ?? {})) : null;
}

async function settingOf(app: App, inFront: boolean, atHand: boolean, context: Context): Promise<Setting> {
  const { machine, situation, progress } = context;
  const { snapshot, now } = situation;
  const browses = app.recipes.some(({ removes }) => removes);
  let shown: string | null = null;
  if (browses && inFront) {
    const told = await machine.read(app, 'folder', progress);
    shown = (told ? joinPath(told) : await folderShown(snapshot, machine)) ?? 'unknown';
  } else if (
    browses &&
    atHand &&
    snapshot.others.some((window) => window.kind === 'normal' && isWindowOf(app, window))
  ) {
    // Its window has to come to the front before its folder can be read.
    shown = 'unknown';
  }
  const fallback = atHand ? ((await machine.usualFolders()).get('desktop') ?? machine.home) : null;
  const selected = snapshot.items.filter(({ states, chrome }) => states.includes('selected') && !chrome);
  const held = shown && shown !== 'unknown' && selected.length > 0 ? await machine.list(shown) : [];
  return {
    disk: machine,
    shown,
    // One whose name cannot be read still counts, so that a selection of several is never taken for one.
    selected: [...new Set(selected.map(({ label }) => label))].filter((label) => !label || held.includes(label)),
    made: lastMade(context),
    now,
    title: inFront ? snapshot.window : null,
    defaultFolder: shown === 'unknown' ? null : (shown ?? fallback),
  };
}

/** Whether a reading holds although another app's window is in front, and the goal does not name this one. */
function holdsElsewhere({ recipe, scope }: Reading, { places }: Filled, { snapshot }: Situation): boolean {
  const evidence = places.reduce((sum, place) => sum + place.evidence, 0);
  if (scope === 'phrasesInApp' || hasDialog(snapshot)) return false;
  if (evidence >= SPELLED_OUT) return true;
  if (evidence === 0 && Object.values(recipe.params).some(isPath)) return false;
  if (scope === 'phrasesOffWeb' && isOnWeb(snapshot) && evidence < 2) return false;
  // Until its closed menus and all that is scrolled away have been seen, the window may yet have a claim.
  if (snapshot.reach !== 'all') return false;
  return !shows(snapshot, [...recipe.yieldsTo, ...places.map(({ path }) => nameOf(path))]);
}

/** The one best match, if there is one. `others` share the clause's verb, and must be recipes too. */
export async function matchApp(app: App, [wording, ...others]: [Wording, ...Wording[]], context: Context) {
  const found = readingsOf(app, wording);
  if (found.length === 0 || others.some((other) => readingsOf(app, other).length === 0)) return null;
  const { snapshot } = context.situation;
  const inFront = snapshot.target !== null && !isBare(snapshot) && isWindowOf(app, snapshot.target);
  if (inFront && hasDialog(snapshot)) return null;
  const settings = new Map<boolean, Setting>();
  const matches: Match[] = [];
  for (const reading of found) {
    const { recipe, taken, named } = reading;
    if (inFront && recipe.notInFront) continue;
    const atHand = inFront || isBare(snapshot) || namesApp(reading, context.situation);
    if (named !== null && !atHand) continue;
    const setting = settings.get(atHand) ?? (await settingOf(app, inFront, atHand, context));
    settings.set(atHand, setting);
    const filled = await fillParams(recipe, taken, wording, setting);
    if (filled && (atHand || holdsElsewhere(reading, filled, context.situation)))
      matches.push({ app, recipe, args: filled.args, named, inFront, loose: filled.loose });
  }
  const least = Math.min(...matches.map(({ loose }) => loose));
  const best = matches.filter(({ loose }) => loose === least);
  const meanings = new Set(best.map(({ recipe, args }) => JSON.stringify([recipe.id, args])));
  return meanings.size === 1 ? (best.find(({ named }) => named) ?? best[0] ?? null) : null;
}
