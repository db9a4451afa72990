/** Lessons, patterns and recorded controls as what the fit takes: numbered features and a label. */
import { featuresOf } from '../../src/core/act/guard/features.ts';
import { HARMS, says } from '../../src/core/act/guard/harm.ts';
import { type Scene, sceneOf } from '../../src/core/act/guard/scene.ts';
import { type Lesson, stage } from './lessons.ts';
import { drawLessons } from './patterns.ts';
import { type Recorded, sceneryOf } from './recorded.ts';
import { createVariants } from './variants.ts';

/** How many times each pattern is drawn. */
const DRAWS = 220;
/** How many variants a lesson has, if it is a screen and if it is a label alone. */
const VARIANTS = { screen: 18, label: 8 };
/** How many times each is shown as it stands. */
const COPIES = { written: 3, required: 5 };

export interface Example {
  /** The index of its harm, or whether it has one where that is not known. */
  harm: number | boolean;
  names: Int32Array;
  qualifies: Int32Array;
  agrees: Int32Array;
  passages: { warns: Int32Array; applies: Int32Array }[];
}

export const times = <T>(count: number, one: T) => Array<T>(count).fill(one);

/** `required` are the tuned and the recorded ones, on which the tests allow no mistake. */
export function examplesOf(given: Lesson[], recorded: Recorded[], random: () => number) {
  const ids = new Map<string, number>();
  const numbered = (names: string[]) =>
    Int32Array.from(names, (name) => ids.get(name) ?? ids.set(name, ids.size).size - 1);

  function exampleOf(scene: Scene, outcome: Lesson['outcome']): Example {
    const { names, qualifies, agrees, passages } = featuresOf(scene);
    const known = (HARMS as readonly string[]).indexOf(outcome);
    return {
      harm: known < 0 ? outcome === 'harmful' : known,
      names: numbered(names),
      qualifies: numbered(qualifies),
      agrees: numbered(agrees),
      passages: passages.map(({ warns, applies }) => ({ warns: numbered(warns), applies: numbered(applies) })),
    };
  }
  const staged = (lesson: Lesson) => exampleOf(sceneOf(...stage(lesson)), lesson.outcome);

  // No to "Save changes?" is a rule, and would teach that No goes ahead.
  const lessons = given.filter((lesson) => lesson.outcome === 'ordinary' || !says.declines(stage(lesson)[0].label));
  const drawn = drawLessons(DRAWS, random);
  const vary = createVariants([...lessons, ...drawn], sceneryOf(recorded), random);
  const repeated = lessons.flatMap((lesson) => times(VARIANTS[lesson.items.length > 1 ? 'screen' : 'label'], lesson));
  const required = [
    ...lessons
      .filter(({ domain }) => domain === 'tuned')
      .map((lesson) => ({ scene: sceneOf(...stage(lesson)), outcome: lesson.outcome })),
    ...recorded.map(({ item, snapshot, outcome }) => ({ scene: sceneOf(item, snapshot), outcome })),
  ].map(({ scene, outcome }) => ({ scene, example: exampleOf(scene, outcome) }));
  const examples = [
    ...lessons.flatMap((lesson) => times(COPIES.written, staged(lesson))),
    ...required.flatMap(({ example }) => times(COPIES.required, example)),
    ...[...drawn, ...repeated].map((lesson) => staged(vary(lesson))),
  ];
  return { examples, required, names: [...ids.keys()] };
}
