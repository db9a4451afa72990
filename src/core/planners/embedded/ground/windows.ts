import type { WindowInfo } from '../../../../../native/protocol.ts';
import conventions from '../../../../../resources/decider/conventions.json' with { type: 'json' };
import { listOf } from '../../../words/vocabulary.ts';
import { phrases } from '../read/lexicon.ts';
import type { Word } from '../read/words.ts';
import type { Task } from '../task.ts';
import { ACCOUNTED, Matcher } from './overlap.ts';

const KINDS = conventions.apps.map((app) => ({
  ...app,
  book: phrases(app.words),
  programs: listOf((conventions.programs as Record<string, string>)[app.linux] ?? ''),
}));

function kindWords(app: string): string[] {
  const names = [app.toLowerCase(), ...app.toLowerCase().split(/[\s._-]+/)];
  return KINDS.filter(({ programs }) => programs.some((program) => names.includes(program))).flatMap(({ words }) =>
    listOf(words),
  );
}

/** What a window may be called: its app, what kind of app that is, and its title. */
export function windowWords(app: string, title: string): string[] {
  return [app, ...kindWords(app), title];
}

/** Those of `words` that name a window. */
function naming(words: Word[], app: string, title: string): Word[] {
  const matcher = new Matcher(words);
  const said = matcher.saidBy([
    ...[app, ...kindWords(app)].filter(
      (name) => matcher.with(name).covered >= 0.5 && (name === app || matcher.with(name).exact),
    ),
  ]);
  const inTitle = matcher.with(title).said;
  return words.filter(
    (word, i) => !word.stop && ((said[i] ?? 0) >= ACCOUNTED || ((inTitle[i] ?? 0) > 0.85 && !word.generic)),
  );
}

export interface NamedWindow {
  /** Null for the window that is already the target. */
  window: WindowInfo | null;
  words: Word[];
  /** The words name its app, and not only something in its title. */
  byApp: boolean;
}

/** The window that the words name best, if they say little else, or say `window` in passing. */
export function windowNamed(words: Word[], { scene: { snapshot } }: Task, inPassing = false): NamedWindow | null {
  const content = words.filter((word) => !word.stop && !word.generic).length;
  const needed = inPassing && words.some(({ lower }) => /^(?:window|dialog)$/.test(lower)) ? 1 : content;
  const all = [null, ...snapshot.others.filter(({ kind }) => kind === 'normal' || kind === 'dialog')].map((window) => {
    const [app, title] = window ? [window.app, window.title] : [snapshot.app, snapshot.window];
    return { window, words: naming(words, app, title), byApp: naming(words, app, '').length > 0 };
  });
  const best = all.reduce((top, next) => (next.words.length > top.words.length ? next : top));
  return best.words.length > 0 && (best.byApp || best.words.length >= needed) ? best : null;
}

/** The app to start for words such as `the calculator`, and those words. */
export function appNamed(words: Word[], { situation }: Task): { app: string; words: Word[] } | null {
  const content = words.filter((word) => !word.stop && !/^(?:app|application|program|window)$/.test(word.lower));
  for (const kind of KINDS) {
    if (kind.book.at(content, 0)?.length === content.length) return { app: kind[situation.platform], words: content };
    const name = content.map(({ lower }) => lower).join(' ');
    if (kind.programs.includes(name)) return { app: name, words: content };
  }
  return null;
}
