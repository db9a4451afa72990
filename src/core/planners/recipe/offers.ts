/** The script layer as the deciders see it: for a clause, the one move that would do all of it. */

import { isAllowed, recipeId } from '../../script/catalogue.ts';
import { DICTIONARY, HARMLESS } from '../../script/dictionary.ts';
import { pickInstance } from '../../script/instances.ts';
import { obstacleOf } from '../../script/machine.ts';
import { readings } from '../../script/phrase.ts';
import { nameKey } from '../../script/sites.ts';
import type { Args } from '../../script/template.ts';
import type { Situation } from '../decision.ts';
import type { Clause } from '../embedded/read/clause.ts';
import { hasDialog, isBare, isOnWeb } from './front.ts';
import { type Context, type Match, matchApp } from './match.ts';
import type { Offer } from './offer.ts';
import { openingOffer } from './opening.ts';
import { type Wording, withoutApp, wordingsOf } from './wording.ts';

/** The words fit a phrase from end to end, so what doubt remains is whether another window was meant. */
const P = { atHand: 0.98, elsewhere: 0.9 };

function scriptOffer(value: string, args: Args, p: number): Offer {
  return { move: { verb: 'script', item: null, value, ...(Object.keys(args).length > 0 && { args }) }, p };
}

/** The match with its instance chosen; else why it cannot run, where that is worth telling. */
async function readied(match: Match, { machine, situation }: Context): Promise<Match | string | null> {
  const { app, named, inFront } = match;
  const probe = await machine.probe(app);
  if (app.mustRun && !probe.running && !named && !inFront) return null;
  const obstacle = obstacleOf(app, probe);
  if (obstacle || !app.instances) return obstacle ?? match;
  const { target } = situation.snapshot;
  const instances = await machine.instances(app);
  // The first name is that of the kind, and the others are programs.
  const program = named && !nameKey(app.name).endsWith(nameKey(named)) && !named.endsWith('player') ? named : null;
  const own = instances.filter(({ pid }) => pid === target?.pid);
  const instance = pickInstance(
    inFront && !program && own.length > 0 ? own : instances,
    program ?? (inFront && own.length === 0 ? (target?.appId ?? null) : null),
    target?.pid,
  );
  if (instance) return { ...match, args: { ...match.args, instance: instance.name } };
  if (instances.length > 1 && !program && !inFront) return 'Several players are running: name the one that you mean.';
  return `${program ?? (inFront ? target?.app : app.name)} does not answer on the session bus.`;
}

async function recipeOffer(wordings: [Wording, ...Wording[]], context: Context): Promise<Offer | null> {
  const { catalogue, machine, progress, situation } = context;
  const apps = catalogue.apps.filter(({ id }) => isAllowed(catalogue, id));
  const all = (await Promise.all(apps.map((app) => matchApp(app, wordings, context)))).filter((one) => one !== null);
  // An app that is named or in front is the one meant, even when it cannot be scripted.
  const meant = [all.filter(({ named }) => named), all.filter(({ inFront }) => inFront), all];
  const results = await Promise.all((meant.find((some) => some.length > 0) ?? []).map((one) => readied(one, context)));
  const ready = results.filter((result) => result !== null && typeof result !== 'string');
  const obstacle = results.find((result) => typeof result === 'string');
  if (ready.length === 0 && obstacle) progress.notice(`${obstacle} Trying the screen instead.`);
  const active = await Promise.all(ready.map(({ app }) => ready.length > 1 && machine.read(app, 'active', progress)));
  const best = ready[active.indexOf('true')] ?? ready.find(({ inFront }) => inFront) ?? ready[0];
  if (!best) return null;
  const atHand = best.named !== null || best.inFront || isBare(situation.snapshot);
  return scriptOffer(recipeId(best.app, best.recipe), best.args, atHand ? P.atHand : P.elsewhere);
}

/** A harmless command from the dictionary of the Mac app that is named or in front. */
async function dictionaryOffer(wording: Wording, { catalogue, machine, situation }: Context): Promise<Offer | null> {
  const { snapshot, platform } = situation;
  if (platform !== 'darwin' || !isAllowed(catalogue, DICTIONARY) || hasDialog(snapshot)) return null;
  const windows = [snapshot.target, ...snapshot.others].filter((window) => window !== null);
  const [mention] = windows.flatMap((window) => {
    const rest = withoutApp(wording, [window.app])?.rest;
    return rest ? [{ window, rest }] : [];
  });
  const window = mention?.window ?? (isOnWeb(snapshot) ? null : snapshot.target);
  const { tokens } = mention?.rest ?? wording;
  const asked = Object.entries(HARMLESS).filter(([, phrase]) => readings(phrase, tokens).length > 0);
  const known = catalogue.apps.find(({ bundle }) => bundle === window?.appId);
  if (!window || asked.length === 0 || (known && !isAllowed(catalogue, known.id))) return null;
  const commands = await machine.commandsOf(window.appId);
  const [name] = asked.find(([wanted]) => commands.some((command) => command.name === wanted)) ?? [];
  return name ? scriptOffer(DICTIONARY, { app: window.appId, command: name }, P.elsewhere) : null;
}

export async function offersFor(
  clause: Clause,
  situation: Situation,
  rest: Omit<Context, 'situation'>,
): Promise<Offer[]> {
  const context = { ...rest, situation };
  const wordings = wordingsOf(clause, situation);
  const command = await dictionaryOffer(wordings[0], context);
  // The app in front or named is the one meant, so its own command comes before another app's recipe.
  const hasRecipes = rest.catalogue.apps.some(({ bundle }) => bundle === command?.move.args?.app);
  const offer =
    (hasRecipes ? null : command) ??
    (await recipeOffer(wordings, context)) ??
    command ??
    (await openingOffer(wordings[0], context));
  return offer ? [offer] : [];
}
