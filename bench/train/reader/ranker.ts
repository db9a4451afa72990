/** Fits the ranker on wishes and goals that the heads were not trained on, as the planner itself reads them. */
import { controlName } from '../../../src/core/execute/match/names.ts';
import { sceneOf } from '../../../src/core/execute/match/scene.ts';
import type { Marked } from '../../../src/core/knowledge/markup.ts';
import type { Situation } from '../../../src/core/planners/decision.ts';
import { FRESH } from '../../../src/core/planners/learned/agenda.ts';
import { howTosOn, labelsIn } from '../../../src/core/planners/learned/how-tos.ts';
import { read } from '../../../src/core/planners/learned/planner.ts';
import {
  featuresOf,
  type Offered,
  oddsOf,
  PRIORS,
  type Understood,
  understand,
  type Weights,
} from '../../../src/core/planners/learned/ranker.ts';
import { bare, offeredFor, type Way } from '../../../src/core/planners/learned/ways.ts';
import type { Language } from '../../../src/core/reader/language.ts';
import type { Phrases } from '../../../src/core/reader/phrases.ts';
import type { Sweep } from '../../knowledge/sweeps.ts';
import { fitWeights, type Lesson } from '../fit.ts';
import { hashOf, labelledIn, loadHowTos, loadWishes, type Scene } from './sources.ts';

/** Only the rivals that the priors put first are learned from, and the right ones. */
const RIVALS = 12;
/** One lesson in so many lacks its right answer, and one has a label that the phrasebook is made to forget. */
const ONE_IN = 6;

interface Contest {
  understood: Understood;
  rivals: (Offered & { right: boolean })[];
  source: 'wishes' | 'goals';
}

function offeredBy({ commands, controls, start }: Sweep): Offered[] {
  const toggles = new Set(
    start.items.filter(({ states }) => states.some((one) => one.endsWith('checked'))).map(({ label }) => bare(label)),
  );
  const buttons = controls.flatMap((line) => /^(?:button|link|checkbox|tab): (.*)/.exec(line)?.[1] ?? []);
  return [...commands, ...buttons].map((line) => {
    const [label = '', parent] = line.split(' > ').map(bare).reverse();
    return { label, parent, isToggle: toggles.has(label) };
  });
}

/** The wish that has most of this stretch of the goal, which may lie in its asides. */
async function heardIn({ text }: Marked, { start, end }: { start: number; end: number }, language: Language) {
  const reading = await read(text, language);
  const shares = reading.wishes.map((wish) => Math.min(end, wish.end) - Math.max(start, wish.start));
  const at = shares.indexOf(Math.max(...shares));
  const wish = reading.wishes[at];
  return wish && { reading, at, understood: await understand(wish, language) };
}

/** Each against all that its program offers. */
async function* wishContests(sweeps: Map<string, Sweep>, language: Language): AsyncGenerator<Contest> {
  for (const { program, marked, labels } of loadWishes()) {
    const names = labels.map(controlName);
    const rivals = offeredBy(sweeps.get(program) as Sweep).map((one) => ({
      ...one,
      right: names.includes(controlName(one.label)),
    }));
    const heard = await heardIn(marked, { start: 0, end: marked.text.length }, language);
    if (heard && (labels.length === 0 || rivals.some(({ right }) => right)))
      yield { understood: heard.understood, rivals, source: 'wishes' };
  }
}

/** Each order against what its program's first screen and how-tos offer. The things that it names are not there. */
async function* goalContests(scenes: Scene[], sweeps: Map<string, Sweep>, language: Language): AsyncGenerator<Contest> {
  const sets = loadHowTos();
  for (const { program = '', kept, goals } of scenes) {
    const snapshot = sweeps.get(program)?.start;
    if (!kept || !snapshot) continue;
    for (const marked of goals)
      for (const clause of labelledIn(marked).filter(
        ({ is, label }) => /^(?:do|on|off)$/.test(is) && label !== 'Save',
      )) {
        const heard = await heardIn(marked, clause, language);
        if (!heard) continue;
        const { reading, at, understood } = heard;
        const when = { now: 0, locale: 'en-US', timeZone: 'UTC' };
        const situation: Situation = {
          goal: marked.text,
          platform: 'linux',
          ...when,
          guidance: [],
          history: [],
          snapshot,
        };
        const [agenda, howTos] = [{ ...structuredClone(FRESH), at }, howTosOn(sets, situation)];
        const desk = {
          situation,
          scene: sceneOf(snapshot),
          reading,
          agenda,
          language,
          howTos,
          never: [],
          barred: [],
          foreseeing: true,
        };
        const meant = howTos.find(({ name }) => name === clause.label);
        const names = [clause.label.split(' > ').at(-1) ?? '', ...(meant ? labelsIn(meant).slice(0, 1) : [])].map(
          controlName,
        );
        const isRight = ({ label, howTo }: Way) =>
          howTo ? label === clause.label : names.includes(controlName(label));
        const rivals = (await offeredFor(understood, desk)).map((way) => ({ ...way, right: isRight(way) }));
        yield { understood, rivals, source: 'goals' };
      }
  }
}

async function lessonOf({ understood, rivals }: Contest, forgotten: Set<string>, language: Language) {
  const isKnown = ({ labels }: { labels: string[] }) => !labels.some((label) => forgotten.has(controlName(label)));
  const has = (label: string) => language.phrases.has(label) && isKnown({ labels: [label] });
  const known = {
    ...understood,
    recalled: understood.recalled.filter(isKnown),
    recalledAround: understood.recalledAround.filter(isKnown),
  };
  const features = await featuresOf(known, rivals, { ...language, phrases: { has } as Phrases });
  const scored = rivals.map(({ label, right }, at) => ({
    key: right ? '' : controlName(label),
    right,
    features: features[at] ?? {},
  }));
  scored.sort((a, b) => oddsOf(b.features, PRIORS) - oddsOf(a.features, PRIORS));
  return { rivals: scored.filter(({ right }, at) => right || at < RIVALS) };
}

function tell(source: string, lessons: Lesson<keyof Weights>[], weights: Weights): void {
  const places = lessons.map(({ rivals }) => {
    const ordered = rivals.toSorted((a, b) => oddsOf(b.features, weights) - oddsOf(a.features, weights));
    return [...new Set(ordered.map(({ key }) => key))].indexOf('');
  });
  const within = (count: number) => ((100 * places.filter((place) => place < count).length) / places.length).toFixed(1);
  console.log(
    `Of ${places.length} ${source}, ${within(1)}% have their way first, and ${within(3)}% in the first three.`,
  );
}

export async function trainRanker(scenes: Scene[], sweeps: Map<string, Sweep>, language: Language): Promise<Weights> {
  const lessons: Lesson<keyof Weights>[] = [];
  const whole: Record<Contest['source'], typeof lessons> = { wishes: [], goals: [] };
  for (const contests of [wishContests(sweeps, language), goalContests(scenes, sweeps, language)])
    for await (const contest of contests) {
      const { understood, rivals, source } = contest;
      const right = rivals.filter((one) => one.right);
      const lesson = await lessonOf(contest, new Set(), language);
      const lot = hashOf(`lot ${understood.wish.text}`) % ONE_IN;
      if (right.length > 0) whole[source].push(lesson);
      if (lot === 0) lessons.push({ rivals: lesson.rivals.filter((one) => !one.right) });
      else if (lot === 1 && source === 'wishes')
        lessons.push(await lessonOf(contest, new Set(right.map(({ label }) => controlName(label))), language));
      else lessons.push(lesson);
    }
  // These goals' own documents are not on the screen, so a slot that lacks its thing says too little here.
  const weights = fitWeights(lessons, { priors: PRIORS, pull: 1, refusal: 1, held: ['missing'] });
  for (const [source, own] of Object.entries(whole)) tell(source, own, weights);
  return weights;
}
