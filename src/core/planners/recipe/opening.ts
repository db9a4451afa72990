import { windowsNamed } from '../../perceive/target/naming.ts';
import { readings } from '../../script/phrase.ts';
import { nameKey, siteNamed } from '../../script/sites.ts';
import { hasDialog, isBare, isEverydayWord, isOnWeb, shows } from './front.ts';
import type { Context } from './match.ts';
import type { Offer } from './offer.ts';
import { spanText, type Wording } from './wording.ts';

const SURE = 0.9;

/** An installed app, or a site in the catalogue, that the clause asks for by name. */
export async function openingOffer(
  wording: Wording,
  { catalogue, machine, situation }: Context,
): Promise<Offer | null> {
  const { snapshot } = situation;
  const kinds = '(app|application|program) {kind=app} | (site|website|web site|homepage|in browser) {kind=site}';
  const verbs = '(launch|start [up]|run|fire up|boot up) {kind=app} | (visit|browse [to]) {kind=site} | <open>';
  const found = readings(`(${verbs}) [the|my] {name} [${kinds}]`, wording.tokens);
  if (found.length === 0 || hasDialog(snapshot) || !(isBare(snapshot) || snapshot.reach === 'all')) return null;
  const windows = [snapshot.target, ...snapshot.others].filter((window) => window !== null);
  const installed = await machine.installedApps();
  for (const { name: tokens, kind } of found) {
    const name = Array.isArray(tokens) ? spanText(wording, tokens) : '';
    if (shows(snapshot, [name]) || (kind !== 'site' && windowsNamed(name, windows).length > 0)) continue;
    // A page has parts called Calendar or Settings that are not on it yet.
    const mayBeApp = kind === 'app' || (kind === undefined && (!isOnWeb(snapshot) || !isEverydayWord(name)));
    const app = mayBeApp ? installed.find((one) => nameKey(one) === nameKey(name)) : undefined;
    const value = app ?? siteNamed(catalogue.sites, name);
    if (value && value !== snapshot.url) return { move: { verb: 'open', item: null, value }, p: SURE };
  }
  return null;
}
