/** Which open app a name, or a goal, refers to. */
import type { WindowInfo } from '../../../../native/protocol.ts';
import names from '../../../../resources/perceive/app-names.json' with { type: 'json' };
import { wordsOf } from '../words.ts';

type App = Pick<WindowInfo, 'app' | 'appId'>;

const FILLERS = new Set(names.fillers);
const EVERYDAY = new Set(names.everydayWords);
const QUOTED = /"[^"]*"|“[^”]*”|(?<!\p{L})['‘][^'’]*['’](?!\p{L})|`[^`]*`/gu;
/** What stands before an app's name when it is the place of the work and not its subject. */
const PLACE_CUE =
  /\b(?:in|into|inside|on|from|using|use|with|via|open|launch|focus|quit|close|minimi[sz]e|tell|ask|(?:switch|go|back|over) to)\s+(?:(the|my)\s+)?$/i;

const phrase = (text: string) => wordsOf(text).join(' ');

/** The whole names of an app: `LibreOffice Calc`, and the last part of a bundle id. */
function fullNames({ app, appId }: App): string[] {
  return [app, appId, appId.split('.').at(-1) ?? ''].map(phrase).filter(Boolean);
}

/** Parts of its name that people use alone: `Calc`, `Chrome`, `VLC`. */
function shortNames({ app }: App): string[] {
  return wordsOf(app).filter((word) => word.length > 2 && !FILLERS.has(word));
}

/** What it is: `calculator`, `browser`. */
function kindNames(app: App): string[] {
  const own = fullNames(app);
  const isOne = (member: string) => own.some((name) => `${name} `.startsWith(`${phrase(member)} `));
  return Object.entries(names.kinds).flatMap(([kind, members]) => (members.some(isOne) ? [kind] : []));
}

/** The windows that `--app` means, by the closest kind of match that any of them has. */
export function windowsNamed(name: string, windows: WindowInfo[]): WindowInfo[] {
  const wanted = phrase(name.replace(/\.app$/i, ''));
  const tests: ((window: WindowInfo) => string[])[] = [
    fullNames,
    shortNames,
    kindNames,
    ({ app, title }) => [phrase(title), phrase(`${app} ${title}`)],
  ];
  const matches = tests.map((namesOf) => windows.filter((window) => namesOf(window).includes(wanted)));
  return (wanted && matches.find((found) => found.length > 0)) || [];
}

/** Where the goal uses `name` as the name of an app, or Infinity. */
function mention(goal: string, name: string): number {
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}@/.-])${name.replaceAll(' ', '[\\s.-]*')}(?![\\p{L}\\p{N}@]|[./-]\\p{L})`,
    'giu',
  );
  for (const { 0: written, index } of goal.matchAll(pattern)) {
    const before = goal.slice(0, index);
    const after = goal.slice(index + written.length);
    const cue = PLACE_CUE.exec(before);
    if (/^\s+(app|application|program|window)\b/i.test(after)) return index;
    if (before.trim() === '' && /^\s*[:,]/.test(after)) return index;
    if (!cue || /^\s+(field|box|tab|menu|section|column|folder|list|button|link|page|dialog|panel)\b/i.test(after))
      continue;
    if (!EVERYDAY.has(name)) return index;
    // `In notes, …` and `add it in Notes` mean the app; `in the notes` and `open Settings` may be on the screen.
    const opensGoal = cue.index === 0 && /^\s*,/.test(after);
    const capitalised = /^\p{Lu}/u.test(written) && /^(in|using|use|launch|switch|quit|tell)\b/i.test(cue[0]);
    if (!cue[1] && (opensGoal || capitalised)) return index;
  }
  return Number.POSITIVE_INFINITY;
}

/** The topmost window of the first app that the goal names. Quoted text names nothing. */
export function windowNamedBy<W extends App>(goal: string, windows: W[]): W | null {
  const unquoted = goal.replace(QUOTED, (text) => '_'.repeat(text.length));
  let best: { window: W; at: number } | null = null;
  for (const namesOf of [fullNames, shortNames, kindNames]) {
    for (const window of windows) {
      const at = Math.min(...namesOf(window).map((name) => mention(unquoted, name)));
      if (at < (best?.at ?? Number.POSITIVE_INFINITY)) best = { window, at };
    }
  }
  return best?.window ?? null;
}

export function isTerminal(app: App): boolean {
  return kindNames(app).includes('terminal');
}
