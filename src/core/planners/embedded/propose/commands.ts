import { inView, is } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import { purposeOf } from '../../../execute/match/buttons.ts';
import { demandOf } from '../ground/demand.ts';
import { ACCOUNTED } from '../ground/overlap.ts';
import { appNamed, windowNamed } from '../ground/windows.ts';
import { contentOf } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { proposeDrag } from './drag.ts';
import { proposeSum } from './keypad.ts';
import { propose, whole } from './proposal.ts';

function proposeScroll(task: Task, direction: string | null): Proposal[] {
  const { clause, scene } = task;
  const { matcher } = demandOf(clause);
  const byName = (label: string) => matcher.with(label).covered;
  const achieves = { ...whole(task), quiet: true };
  if (direction === null) {
    const best = scene.targets.reduce(
      (top, next) => (byName(next.label) > byName(top?.label ?? '') ? next : top),
      scene.targets[0],
    );
    if (!best || byName(best.label) < ACCOUNTED) return [];
    return [propose(task, inView(best.item) ? null : moveOf('scroll', best.item), { spelledOut: 1 }, achieves)];
  }
  const areas = scene.targets.filter(({ item }) => inView(item) && /^(?:scrollarea|textarea|listbox)$/.test(item.role));
  const area =
    areas.find(({ label }) => byName(label) >= ACCOUNTED) ??
    areas.find(({ item }) => clause.qualifiers.roles?.roles.includes(item.role));
  const named = contentOf(clause.words).some(
    (word) => !word.generic && !/^(?:top|bottom|end|left|right|all|bit)$/.test(word.lower),
  );
  const inner = named ? (areas.find(({ item }) => item.role === 'textarea') ?? areas.at(-1)) : undefined;
  return [propose(task, moveOf('scroll', (area ?? inner)?.item ?? null, direction), { spelledOut: 1 }, achieves)];
}

/** The next page of a wizard, or its last button. */
function proposeOnward(task: Task): Proposal[] {
  const buttons = task.scene.targets.filter(
    ({ kind, item }) =>
      kind === 'button' && !is(item, 'disabled') && !is(item, 'in-closed-menu') && !(task.scene.web && item.chrome),
  );
  const found = buttons.flatMap((button) => {
    const [onward, last] = [purposeOf(button, 'onward'), purposeOf(button, 'last')];
    const move = moveOf('press', button.item);
    if (onward > 0)
      return [
        propose(task, move, { commit: 1.5, preference: onward }, { advances: true, recurs: true, commits: true }),
      ];
    return last > 0 ? [propose(task, move, { commit: 0.6, preference: last }, { ...whole(task), commits: true })] : [];
  });
  return found.length > 0 || task.soFar.count === 0 ? found : [propose(task, null, { implied: 1 }, whole(task))];
}

function proposeWindow(task: Task, action: 'close' | 'minimise'): Proposal[] {
  const { clause, scene } = task;
  const named = windowNamed(clause.words, task);
  const rest = contentOf(clause.words).filter(
    (word) =>
      !word.generic &&
      !named?.words.includes(word) &&
      !demandOf(clause).deferrable[demandOf(clause).words.indexOf(word)],
  );
  if (rest.length > 0 || clause.qualifiers.roles) return [];
  if (named?.window) return [propose(task, moveOf('open', null, named.window.title), { spelledOut: 1 }, {}, 'search')];
  const saysWindow =
    named !== null || clause.words.some(({ lower }) => /^(?:window|app|application|program)$/.test(lower));
  const inner = scene.dialog !== null && scene.snapshot.target?.kind !== 'dialog';
  if (inner && !named) return [propose(task, moveOf('key', null, 'Escape'), { implied: 0.5 }, whole(task))];
  if (!saysWindow && contentOf(clause.words).length > 0 && scene.dialog === null) return [];
  const spends = clause.words.filter((word) => word.generic || named?.words.includes(word)).map(({ at }) => at);
  return [
    propose(
      task,
      moveOf('window', null, action),
      saysWindow || action === 'minimise' ? { spelledOut: 1.5 } : { implied: 1 },
      { acts: true, spends },
    ),
  ];
}

/** An address, a window that is open, or an app that the clause asks to open. */
function proposeOpening(task: Task): Proposal[] {
  const { clause, scene } = task;
  const address = clause.values.find(({ kind }) => kind === 'url')?.text;
  if (address) {
    const url = /^https?:/i.test(address)
      ? address
      : `${/^(?:localhost|\d)/.test(address) ? 'http' : 'https'}://${address}`;
    const there = scene.snapshot.url?.replace(/\/$/, '') === url.replace(/\/$/, '');
    return [propose(task, there ? null : moveOf('open', null, url), { spelledOut: 1.5 }, whole(task))];
  }
  const named = clause.qualifiers.roles ? null : windowNamed(clause.words, task);
  const said = contentOf(clause.words).filter((word) => !word.generic && !/^(?:back|other)$/.test(word.lower));
  if (named && said.every((word) => named.words.includes(word))) {
    const features = named.byApp ? { spelledOut: 1 } : { implied: named.window ? 1.5 : 0.6 };
    return [
      propose(
        task,
        named.window ? moveOf('open', null, named.window.title || named.window.app) : null,
        features,
        whole(task),
      ),
    ];
  }
  const app = appNamed(clause.words, task)?.app;
  return app ? [propose(task, moveOf('open', null, app), { implied: 2 }, whole(task))] : [];
}

/** A file that a list shows is opened from there. */
function proposeListed(task: Task): Proposal[] {
  const name = task.clause.values.find(({ kind }) => kind === 'file')?.text.toLowerCase();
  const listed = task.scene.targets.filter(
    ({ kind, label, item }) => (kind === 'row' || item.role === 'link') && label.toLowerCase() === name && !item.chrome,
  );
  return listed
    .slice(0, 1)
    .map(({ item }) =>
      propose(task, moveOf(item.role === 'link' ? 'press' : 'double-press', item), { spelledOut: 1.6 }, whole(task)),
    );
}

/** Moves that the clause spells out, which need no label to be matched. */
export function proposeCommands(task: Task): Proposal[] {
  const { command, intent } = task.clause;
  switch (command?.kind) {
    case 'key': {
      const achieves = { ...whole(task), commits: command.chord === 'Enter', quiet: /\+[cs]$/.test(command.chord) };
      return [
        propose(
          task,
          moveOf('key', null, command.chord),
          command.sure ? { spelledOut: 1.6 } : { implied: 1.5 },
          achieves,
        ),
      ];
    }
    case 'scroll':
      return proposeScroll(task, command.direction);
    case 'window':
      return proposeWindow(task, command.action);
    case 'wait':
      return [propose(task, moveOf('wait', null), { spelledOut: 1 }, { ...whole(task), quiet: true })];
    case 'drag':
      return proposeDrag(task);
    case 'sum':
      return proposeSum(task, command.keys);
    case 'proceed':
      return proposeOnward(task);
    default:
      return intent === 'open'
        ? proposeOpening(task)
        : task.clause.job?.name === 'open file'
          ? proposeListed(task)
          : [];
  }
}

/** Going to the window that a clause says it is to be done in: `… in the editor`. */
export function proposeSwitch(task: Task, source: boolean): Proposal | null {
  const { clause, soFar } = task;
  const setting = [...clause.borrowed, ...clause.aside];
  const links = source ? /^(?:from|in|on|of)$/ : /^(?:in|into|to|on|of|using|with|inside)$/;
  const places = clause.segments.filter(({ link }) => links.test(link)).map(({ words }) => words);
  for (const words of [...(source ? places : places.reverse()), setting]) {
    if (words.some(({ at, literal }) => soFar.spent.has(at) || literal?.kind === 'quoted')) continue;
    const named = windowNamed(words, task, words === setting && clause.overheard.length > 0);
    const app = named ? null : appNamed(words, task);
    const value = named?.window ? named.window.title || named.window.app : app?.app;
    if (named && !named.window) return null;
    if (value) {
      const spends = (named ?? app)?.words.map(({ at }) => at);
      return propose(
        task,
        moveOf('open', null, value),
        named?.byApp ? { spelledOut: 1 } : { implied: 1.5 },
        { spends },
        'search',
      );
    }
  }
  return null;
}
