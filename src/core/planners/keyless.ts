/**
 * Which of the two planners that need no key has the better plan. On an ordinary page, in a dialog that was already
 * open or with no tree, the learned one too often takes the nearest control for the right one. There it needs a how-to,
 * or the rules to have no move at all.
 */

import { hasKeypad } from '../execute/match/keypad.ts';
import { type Scene, sceneOf } from '../execute/match/scene.ts';
import { keysOf } from '../plan/schema.ts';
import { spansOf } from '../reader/reading.ts';
import { notUsed } from './learned/desk.ts';
import { howTosOn } from './learned/how-tos.ts';
import { shareIn } from './learned/overlap.ts';
import { type Knowledge, planByLearning, read } from './learned/planner.ts';
import { linesOf } from './learned/things.ts';
import { isInSight, shareSpelled, spellsOutGoal } from './model/plainness.ts';
import { isFinished, isLook, type Look, type Planned, type PlanRequest } from './planner.ts';

/** A longer name in a step that the rules foresee is only a stretch of the goal. */
const LONGEST_NAME = 3;
/** Under this hope, a window's menus and settings are not searched. */
const WORTH_A_SEARCH = 0.5;
/** From this share of the goal's words in it, a sure plan of the rules is not likely to be a misreading. */
const MOSTLY = 0.6;
/** The chances at which a goal is taken to be for the browser, where the rules find nothing on the page and where they do. */
const [BEYOND_THE_PAGE, AGAINST_THE_PAGE] = [0.5, 0.9];
/** A how-to of the browser's that is less likely than this is only the nearest to a goal that the page cannot meet. */
const LEAVES_THE_PAGE = 0.65;
/** From this chance the learned plan is followed where the rules, on their own ground, have no move at all. */
const IN_THEIR_STEAD = 0.7;
/** Only the rules plan these. */
const BY_HAND = /^(?:drag|context-menu|window|scroll|hover)$/;
const OTHERWISE = 'You can add a how-to for it, or set up a model.';

/** Such a step is taken on its own words, and says nothing of the rest of the goal. */
export const setsOut = ({ plan }: Planned) => /^(?:script|open)$/.test(plan.steps?.[0]?.do ?? '');

/** The rules are sure of one move at a time, which says little of a goal that they may have misread. */
export function isPlain(planned: Planned, { goal, snapshot }: PlanRequest['situation']): boolean {
  const { plan } = planned;
  if (plan.unread?.length) return false;
  return isFinished(planned) || setsOut(planned) || (spellsOutGoal(plan, goal) && isInSight(plan, snapshot));
}

const isGarbled = ({ plan }: Planned) =>
  (plan.steps ?? []).some(({ on }) => typeof on === 'string' && on.split(' ').length > LONGEST_NAME);

const isLost = (planned: Planned) => planned.tentative || planned.plan.cannot !== undefined || isGarbled(planned);

/** It would put one value in place of all of a document. */
const overwrites = ({ plan }: Planned, scene: Scene) =>
  linesOf(scene).length > 1 &&
  (plan.steps ?? []).some(
    ({ do: action, on = '' }) => action === 'set' && keysOf(on).role === 'textarea' && !keysOf(on).text,
  );

export interface Contest {
  byRules: Planned;
  isSure: boolean;
  knowledge: Knowledge;
  floor: number;
}

/** Null when the rules' plan stands. They are better among the controls of a page, a dialog or a window with no tree, and only there. */
export async function learnedOver(
  { byRules, isSure, knowledge, floor }: Contest,
  request: PlanRequest,
): Promise<Planned | Look | null> {
  const { situation } = request;
  const { steps = [] } = byRules.plan;
  const spelled = shareSpelled(byRules.plan, situation.goal);
  const isOutset = setsOut(byRules) && !byRules.tentative;
  const isScripted = steps.every((step) => step.do === 'script');
  // The rules are better at carrying a value between windows.
  if (isOutset && (steps[0]?.do === 'open' || steps.length === 1 || (spelled >= MOSTLY && isScripted))) return null;
  const scene = sceneOf(situation.snapshot);
  const howTos = howTosOn(knowledge.howTos, situation);
  const isKnownSite = howTos.some(({ isOfSite }) => isOfSite);
  const isDrawn = scene.snapshot.items.every(({ source }) => source === 'ocr' || source === 'vision');
  const isTheirs = (scene.web && !isKnownSite) || scene.dialog !== null || isDrawn;
  const isGrounded = isSure && !isLost(byRules) && !byRules.doubts?.length && !setsOut(byRules);
  const isPlainly = isGrounded && steps.length > 0 && (spelled >= MOSTLY || BY_HAND.test(steps[0]?.do ?? ''));
  // A window with no menus is only a form, as a page is.
  const isForm = !scene.snapshot.items.some(({ role }) => /^menu/.test(role));
  if (isForm && isPlainly && isInSight(byRules.plan, situation.snapshot)) return null;
  if (isTheirs && (isPlainly || (howTos.length === 0 && byRules.plan.cannot === undefined))) return null;
  // A how-to that no run has proved in this program is no better than a sure plan of the rules'.
  const trusted = knowledge.howTos.filter(
    ({ neverRun, apps, shows }) => (!neverRun && (apps ?? shows)) || !isSure || isLost(byRules),
  );
  const learned = await planByLearning(request, { ...knowledge, howTos: trusted }, floor);
  if (!learned || isLook(learned)) return learned;
  const { plan, confidence, agenda } = learned;
  if (agenda?.isHeldBack && !isTheirs && !hasKeypad(scene)) return isFinished(byRules) ? null : learned;
  const isAtALoss = plan.cannot !== undefined || (learned.tentative && confidence < WORTH_A_SEARCH);
  const isConfident = !isAtALoss && !learned.offered && !learned.tentative;
  const knows = isConfident && agenda?.knowing === true;
  if (isTheirs) {
    const isForBrowser = isLost(byRules) ? confidence >= BEYOND_THE_PAGE : (agenda?.foreseen ?? 0) >= AGAINST_THE_PAGE;
    const rescues = isConfident && byRules.plan.cannot !== undefined && confidence >= IN_THEIR_STEAD;
    const isStretched = (agenda?.weakest?.p ?? 1) < LEAVES_THE_PAGE;
    return (knows && isForBrowser && !isStretched) || rescues ? learned : null;
  }
  if (isOutset) return knows || (isConfident && !isScripted) ? learned : null;
  const isByHand = hasKeypad(scene) || (isPlainly && BY_HAND.test(steps[0]?.do ?? ''));
  if ((agenda?.isDeclined && !overwrites(byRules, scene) && !isGarbled(byRules)) || (isByHand && !knows)) return null;
  if (!isAtALoss) return learned;
  const cannot = `${plan.cannot ?? `Nothing here is for “${situation.goal}”.`} ${OTHERWISE}`;
  return { ...learned, plan: { cannot }, stepwise: undefined, tentative: undefined, offered: undefined };
}

/** The rules may take a link that has one of the goal's words for the whole job. Then its values have gone nowhere. */
export async function withValuesMissed(
  ended: Planned,
  { goal, history }: PlanRequest['situation'],
  knowledge: Knowledge,
): Promise<Planned> {
  const moves = history.flatMap(({ choice }) => (choice.reaches ? [] : choice.move));
  const isByLinks = moves.length > 0 && moves.every(({ item }) => item?.role === 'link');
  const language = isByLinks && ended.plan.answer === undefined && (await knowledge.language());
  if (!language) return ended;
  const used = moves.flatMap(({ item }) => [item?.label, item?.row?.text, ...(item?.groups ?? [])]).join(' ');
  const values = (await read(goal, language)).wishes.flatMap((wish) => spansOf(wish, 'value'));
  const doubts = values.flatMap(({ text }) => (shareIn(text, used, true) === 0 ? notUsed(text) : []));
  return { ...ended, doubts: [...(ended.doubts ?? []), ...doubts] };
}
