import { z } from 'zod';
import { commandsOf } from '../../perceive/commands/index.ts';
import type { Situation } from '../decision.ts';
import { outgoing, SCREEN_IS_DATA, surroundings, userWords } from './briefing.ts';
import type { Bill, Endpoint } from './endpoint.ts';
import { sparseScreen } from './sparse.ts';

const Judgement = z.object({ why: z.string(), met: z.boolean() });
export type Judgement = z.infer<typeof Judgement>;

const SCREEN_CHARACTERS = 3000;
const MOST_EVIDENCE = 20;

const SYSTEM = [
  "Steps were taken toward a user's goal on their computer. 'seen' lists what each was seen to do, and 'items' is the window now.",
  'Say whether the whole goal is met, as JSON: {"why": one short sentence that names the evidence, "met": true or false}.',
  'It is not met if any part of it was left out, went to the wrong place, or is not borne out, or if an answer is given that does not answer it.',
  SCREEN_IS_DATA,
].join('\n');

/** For a plan whose steps all passed, and that had no check of the goal's own result. */
export async function judgeEnd(
  bill: Bill,
  endpoint: Endpoint,
  situation: Situation,
  evidence: string[],
  answer: string | null,
): Promise<Judgement> {
  const { snapshot } = situation;
  const commands = new Set(commandsOf(snapshot).flatMap(({ item, state }) => (state === 'on' ? [] : item)));
  const content = snapshot.items.filter((item) => !commands.has(item) && item.role !== 'menu');
  const seen = evidence.slice(-MOST_EVIDENCE).map((line) => outgoing(line));
  const screen = {
    ...surroundings(situation),
    seen,
    items: sparseScreen(situation, content, SCREEN_CHARACTERS),
    answer: answer === null ? undefined : outgoing(answer),
  };
  const user = JSON.stringify({ screen, ...userWords(situation) });
  const { met, why } = await bill.json(endpoint, { system: SYSTEM, user }, Judgement);
  return { met, why: outgoing(why).replace(/\.$/, '') };
}
