/**
 * Model-labelled references on the corpus's screens. Under `## screen`, a line is `verb reference; reference => label`.
 * A reference is `name #role %column @ in ^pick`, or a command's path. A label is `none`, `ambiguous`, or the items
 * that are right, in the notation of bench/eval/labels.ts without its verb.
 */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Attempt } from '../../../src/core/execute/attempt.ts';
import type { Description } from '../../../src/core/execute/match/description.ts';
import { find, type Match, type Use } from '../../../src/core/execute/match/find.ts';
import { locateCommand } from '../../../src/core/execute/operate/command.ts';
import { descriptionOf } from '../../../src/core/execute/values.ts';
import type { Snapshot } from '../../../src/core/perceive/snapshot.ts';
import { Reference } from '../../../src/core/plan/schema.ts';
import { attemptOn } from '../../../src/core/planners/step-of.ts';
import { situationOn } from '../../../src/core/run/play.fixture.ts';
import type { Screen } from '../../eval/corpus/store.ts';
import { resolveMoves } from '../../eval/labels.ts';

export interface Case {
  /** The page or program. */
  family: string;
  verb: string;
  wanted: Description;
  attempt: Attempt;
  /** What the matcher finds, which does not depend on the fitted weights. */
  matches: Match[];
  /** The ids of the items that are right. */
  expected: string[] | 'none' | 'ambiguous';
}

const LINE = /^(press|set|select|read|command) (.+) => (.+)$/;
const REFERENCE = /^([^%].*?)??(?: #([a-z]+))?(?: ?%(.+?))?(?: @ (.+?))?(?: \^(\d+))?$/;

function expectedOf(label: string, verb: string, snapshot: Snapshot): Case['expected'] {
  if (label === 'none' || label === 'ambiguous') return label;
  const moves = label.split(' | ').map((one) => `${verb === 'set' ? 'set' : 'press'} ${one}`);
  const items = resolveMoves(moves.join(' | '), snapshot).flatMap(({ item }) => item ?? []);
  if (items.length === 0) throw new Error(`'${label}' is not on the screen '${snapshot.window}'.`);
  // The browser has a Back and a Forward of its own.
  const inPage = snapshot.url === null ? [] : items.filter(({ chrome }) => !chrome);
  return (inPage.length > 0 ? inPage : items).map(({ id }) => id);
}

function foundBy(verb: string, written: string, attempt: Attempt): Pick<Case, 'wanted' | 'matches'> {
  if (verb === 'command') {
    const found = locateCommand(written, undefined, attempt);
    return { wanted: { name: written }, matches: found.kind === 'located' ? found.matches : [] };
  }
  const [, name, role, column, within, pick] = REFERENCE.exec(written) ?? [];
  const wanted = descriptionOf(
    Reference.parse({ name, role, column, in: within, pick: pick && Number(pick) }),
    attempt,
  );
  return { wanted, matches: find(wanted, verb as Use, attempt) };
}

export function loadCases(part: 'fitting' | 'held-out', screens: Screen[]): Case[] {
  const sections = readFileSync(join(import.meta.dirname, `${part}.txt`), 'utf8').split(/^## /m);
  return sections.slice(1).flatMap((section) => {
    const [screen = '', ...lines] = section.trim().split('\n');
    const recorded = screens.find(({ name }) => name === screen);
    if (!recorded) throw new Error(`The screen '${screen}' is not recorded.`);
    const family = screen.replace(/\..*/, '');
    const attempt = attemptOn({ ...situationOn(recorded.all, ''), now: recorded.now });
    return lines.flatMap((line) => {
      const [, verb, references, label] = LINE.exec(line) ?? [];
      if (!verb || !references || !label) throw new Error(`'${line}' is not 'verb references => label'.`);
      const expected = expectedOf(label, verb, recorded.all);
      return references
        .split('; ')
        .map((written) => ({ family, verb, attempt, expected, ...foundBy(verb, written, attempt) }));
    });
  });
}
