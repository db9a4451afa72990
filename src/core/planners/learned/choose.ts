/** The next steps for the wish whose turn it is. */

import type { Kind } from '../../knowledge/markup.ts';
import type { Step } from '../../plan/schema.ts';
import { spansOf, type Wish } from '../../reader/reading.ts';
import { take } from './act.ts';
import { arriving } from './arriving.ts';
import { isNotebook } from './browsing.ts';
import { fetch } from './carry.ts';
import { goOn, nextWish, withinForm } from './carrying-on.ts';
import { ADDRESS, newRow } from './cells.ts';
import { correcting } from './correcting.ts';
import { attempts, type Desk, isDetail, note, type Outcome, spend, unspent, valuesLeft } from './desk.ts';
import { directly, kindOf } from './directly.ts';
import { filing, gathering, homeward } from './folders.ts';
import { newColumn } from './formulas.ts';
import { isElsewhere, isForItsMenu, lookFurther } from './further.ts';
import { leafing } from './leafing.ts';
import { shareIn } from './overlap.ts';
import { withPronounsRead } from './pronouns.ts';
import { checkOf, holds, provisosOf } from './provisos.ts';
import { answering } from './questions.ts';
import { type Understood, understand, wordingOf } from './ranker.ts';
import { isNarrowed } from './rows.ts';
import { subjectOf } from './subject.ts';
import { isWhole } from './things.ts';
import { LIKELY, PLAINLY_MEANT, POSSIBLE, type Ranked, waysFor } from './ways.ts';
import { isVague, saves, windingUp } from './winding-up.ts';
import { erasing } from './writing.ts';

const RUNNER_UP = 0.03;
/** From this chance a how-to adds words to a document, and under it they are placed by what the goal says. */
const SURER_THAN_WRITING = 0.7;
const SAVING: Step = { do: 'key', value: 'Mod+s' };
/** Only a how-to is tried for these. */
const BY_RULES: Kind[] = ['calc', 'key', 'scroll', 'drag', 'hover', 'whether'];
const ASKING: Kind[] = ['ask', 'count', 'sum'];

/** Waits for what the wish is to come after, and passes over one whose condition does not hold. */
function meetProvisos(wish: Wish, desk: Desk): Outcome | undefined {
  const { agenda, reading } = desk;
  const checks = (kind: Kind) => provisosOf(wish, reading).flatMap((one) => (one.kind === kind && checkOf(one)) || []);
  const [awaited, conditions] = [checks('when'), checks('if')];
  if (awaited.length > 0 && attempts(desk, 'waited')) return { steps: [{ do: 'wait', expect: awaited }] };
  if (conditions.length === 0 || !attempts(desk, 'judged')) return undefined;
  agenda.isOfThisScreen = true;
  if (conditions.every((check) => holds(check, desk))) {
    agenda.provided = conditions;
    return undefined;
  }
  spend(desk, ...wish.spans);
  nextWish(wish, desk);
  return { steps: [{ do: 'wait', if: conditions }] };
}

/** It only said where the job is to be done, and that has been gone to. */
function isArrived(wish: Wish, desk: Desk): boolean {
  const isOnlyPlace = /^\W*(?:on|in|at)\b/i.test(wish.text) && isWhole(wordingOf(wish), desk.scene);
  return (wish.kind === 'go' || isOnlyPlace) && wish.spans.length > 0 && unspent(desk, wish.spans).length === 0;
}

/** It says the last order over in other words. Given twice, a switch would go on and off again. */
const isRestated = (wish: Wish, { label, binding }: Ranked, { agenda }: Desk) =>
  wish.kind === 'do' &&
  agenda.told.at(-1) === label &&
  !(wish.start in agenda.recast) &&
  wish.spans.every(({ lent }) => lent) &&
  (shareIn(label, wish.text) === 0 || Boolean(binding?.missing.length)) &&
  !/\b(?:again|more|twice|another|further)\b/i.test(wish.text);

function setOut({ agenda }: Desk, steps: Step[]): Outcome | undefined {
  if (steps.length === 0) return undefined;
  agenda.begun = true;
  return { steps };
}

async function chooseWay(understood: Understood, desk: Desk): Promise<Outcome> {
  const { wish } = understood;
  const subject = await subjectOf(wish, desk);
  const isUnplaced = isNarrowed(wish) && !/^(?:count|sum)$/.test(wish.kind) && !subject.found;
  if (isUnplaced && spansOf(wish, 'but', 'over', 'under').length > 0) return { unread: wish.around };
  const [best] = await waysFor(understood, desk);
  const likely = best && (best.p >= LIKELY || best.odds > PLAINLY_MEANT) ? best : undefined;
  if (likely && isRestated(wish, likely, desk)) return nextWish(wish, desk);
  const isOwnWay = likely && /\b(?:line|format\w*|link|comment)s?\b/i.test(likely.label);
  const byFacts =
    (likely && (await gathering(wish, likely, desk))) ??
    (await arriving(wish, best && best.p >= POSSIBLE ? best : likely, desk)) ??
    (likely && (await filing(wish, likely, subject, desk))) ??
    setOut(desk, newColumn(wish, desk)) ??
    setOut(desk, await newRow(wish, likely, desk)) ??
    correcting(wish, likely, desk) ??
    setOut(desk, isOwnWay ? [] : erasing(wish, desk, subject));
  if (byFacts) return byFacts;
  const kind = kindOf(wish, subject, likely, desk);
  const isForCells = kind === 'set' && spansOf(wish, 'place').some(({ text }) => ADDRESS.test(text));
  const mayBeWritten = kind === 'type' && !desk.scene.web && (likely?.p ?? 0) < SURER_THAN_WRITING;
  if (likely?.howTo && kind === wish.kind && !isForCells && !mayBeWritten)
    return take(likely, subject, understood, desk);
  if (BY_RULES.includes(wish.kind)) return { declined: true };
  if (ASKING.includes(wish.kind)) return answering(understood, subject, desk);
  const direct = setOut(desk, await directly({ ...wish, kind }, subject, likely, desk));
  if (direct && kind === 'do' && !likely) note(desk, 'wayless');
  if (direct) return direct;
  if (likely && !isElsewhere(likely, understood) && !isForItsMenu(likely, subject, desk))
    return take(likely, subject, understood, desk);
  const byKeys = setOut(
    desk,
    saves(wish) && isVague(wish) && isNotebook(desk.scene) ? [SAVING] : homeward(understood, desk),
  );
  if (byKeys) return byKeys;
  const further = desk.foreseeing ? undefined : lookFurther(subject, understood, desk);
  if (further) return further;
  // A runner-up is still worth offering. Its low chance keeps it from being followed unasked.
  return best && best.p >= (desk.agenda.avoided?.length ? RUNNER_UP : POSSIBLE)
    ? take(best, subject, understood, desk)
    : { cannot: `Nothing here is for “${wish.text}”.` };
}

export async function choose(said: Wish, desk: Desk): Promise<Outcome> {
  const { agenda, scene } = desk;
  const roleAt = (start: number) => said.spans.find((span) => span.start === start)?.role ?? new Float32Array();
  const spans = agenda.spans?.map((span) => ({ ...span, role: roleAt(span.start) })) ?? said.spans;
  if (agenda.begun) return goOn({ ...said, spans }, desk);
  const proviso = meetProvisos(said, desk);
  if (proviso) return proviso;
  const wish = withPronounsRead(said, desk);
  const understood = await understand(wish, desk.language);
  agenda.spans = wish.spans.map(({ role: _role, ...span }) => span);
  if (isDetail(wish) && valuesLeft(wish, desk).length === 0) return nextWish(wish, desk);
  const hasForm = agenda.form && !desk.foreseeing && !agenda.tried.includes('asked');
  const inForm = hasForm && (await withinForm(understood, desk));
  if (inForm) return inForm;
  const last = scene.dialog === null ? windingUp(wish, desk) : undefined;
  if (last) {
    spend(desk, ...wish.spans);
    agenda.begun = true;
    return { steps: last };
  }
  // What a question describes is its answer, and no value to be carried.
  const spansToCarry = wish.spans.filter(({ is }) => is !== 'from' || wish.kind !== 'ask');
  const elsewhere = fetch({ ...wish, spans: spansToCarry }, desk) ?? leafing(wish, desk);
  if (elsewhere) return elsewhere;
  return wish.kind === 'read' || isArrived(wish, desk) ? nextWish(wish, desk) : chooseWay(understood, desk);
}
