import { strictEqual } from 'node:assert';
import { type Goal, goal } from '../goal.ts';
import { downloadMiniwob, MINIWOB_TASKS } from './download.ts';
import { type Episode, WAYS } from './ways.ts';

/** The corpus and tuning use seeds from 0. Those from here on are for measuring only. */
export const FIRST_UNSEEN_SEED = 1000;

/**
 * Runs in the page. It starts one seeded episode with no timer, and keeps from the screen all that is not the task: the
 * instruction, the rewards, and the task's name in the title and address. The start cover comes back when the episode
 * ends, whatever the reward, and no longer starts another. An icon in an instruction is put into words by its class.
 */
const begin = (seed: number) => `(() => {
  let flights = [];
  const generate = window.generateFlights;
  if (generate) window.generateFlights = (...given) => (flights = generate(...given));
  core.countdownTimer = () => {};
  Math.seedrandom('${seed}');
  core.startEpisodeReal();
  clearTimeout(core.EP_TIMER);
  core.cover_div.onclick = null;
  const query = document.getElementById('query');
  for (const icon of query.querySelectorAll('.ui-icon')) icon.replaceWith(icon.classList[1].replace('ui-icon-', ''));
  const say = core.getUtterance();
  const bold = [...query.querySelectorAll('.bold, b')].map((part) => part.textContent);
  const parts = bold.length > 0 ? bold : [...say.matchAll(/"([^"]*)"/g)].map((match) => match[1]);
  document.head.insertAdjacentHTML('beforeend',
    '<style>#query { visibility: hidden } #reward-display, #click-canvas { display: none }</style>');
  document.title = 'Page';
  history.replaceState(null, '', 'page.html');
  return { say, parts, flights: flights.map(({ price, duration }) => ({ price, duration })) };
})()`;

export function miniwobGoal(task: string, seed: number): Goal {
  return goal(`${task}#${seed}`, [], async (stage) => {
    downloadMiniwob();
    await stage.visit(`/wob/miniwob/${task}.html`);
    const { browser } = stage;
    const episode = await browser.evaluate<Omit<Episode, 'texts'>>(begin(seed));
    const texts = (selector: string) =>
      browser.evaluate<string[]>(
        `[...document.querySelectorAll('${selector}')].map((one) => one.matches('textarea') ? one.value : one.textContent)`,
      );
    return {
      say: episode.say,
      moves: (await WAYS[task]?.({ ...episode, texts })) ?? [],
      rewarded: true,
      async check() {
        const reward = await browser.evaluate('WOB_DONE_GLOBAL ? WOB_RAW_REWARD_GLOBAL : null');
        strictEqual(reward, 1, reward === null ? 'The episode did not end.' : `The raw reward is ${reward}.`);
      },
    };
  });
}

export function miniwobGoals(firstSeed: number, seeds: number): Goal[] {
  return MINIWOB_TASKS.flatMap((task) => Array.from({ length: seeds }, (_, at) => miniwobGoal(task, firstSeed + at)));
}
