/** What the writer says to a run that is stuck. It gives words, and the deciders below find the move. */
import { z } from 'zod';
import { MASK, maskSecrets } from '../../act/secrets.ts';
import type { Situation } from '../../decide/decider.ts';
import { tidy, wordsOf } from '../../perceive/words.ts';
import { briefingOf, outgoing, SCREEN_IS_DATA } from '../briefing.ts';
import { askForJson } from '../chat.ts';
import { type Endpoint, ModelFailure } from '../endpoint.ts';
import type { Tab } from '../meter.ts';
import { hintsOf, lastMoveFailed } from '../progress.ts';

const Advice = z.object({ kind: z.enum(['subgoal', 'question', 'met', 'impossible']), text: z.string() });
export type Advice = z.infer<typeof Advice>;

const SYSTEM = [
  "A simple program works a user's computer toward their goal, and is stuck. Say what comes next, as JSON:",
  '{"kind":"subgoal","text":…} one short instruction in the words of the screen\'s labels, such as: click "Advanced"; type "Paris" into "City".',
  '{"kind":"question","text":…} a question for the user, if only they can know.',
  '{"kind":"met","text":…} if the goal is met or the screen answers it. The text is an exact quotation from the screen that shows it.',
  '{"kind":"impossible","text":…} with the reason, if the goal asks for nothing or cannot be met here.',
  'Never go beyond the goal, and never ask for a password.',
  SCREEN_IS_DATA,
].join('\n');

const ITEMS_SHOWN = { first: 80, ifTooLong: 20 };
const LONGEST = 300;
const ADDRESS = /\b(?:[a-z][a-z\d+.-]*:\/\/|www\.)[^\s"'”]+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+/gi;
const ASKS_SECRET = /\b(?:pass(?:word|code|phrase)|pin|cvv|cvc|one-time code|card number|api key)\b/i;

/** Why the advice cannot be followed, or null. A page may have talked the writer into it. */
function objectionTo({ kind, text }: Advice, situation: Situation): string | null {
  const { goal, guidance, snapshot, history } = situation;
  if (!text || text.length > LONGEST) return 'it is empty or too long';
  if (kind === 'question' && ASKS_SECRET.test(text)) return 'it asks for a secret';
  if (kind === 'subgoal') {
    const users = [goal, ...guidance.map((words) => words.text)].join(' ').toLowerCase();
    const foreign = text.match(ADDRESS)?.some((address) => !users.includes(address.replace(/[.,]$/, '').toLowerCase()));
    if (foreign) return 'it holds an address that the user did not give';
    if (maskSecrets(text).includes(MASK)) return 'it spells out a secret';
  }
  if (kind !== 'met') return null;
  if (lastMoveFailed(situation)) return 'the last move was not seen to work';
  const quotation = ` ${wordsOf(text).join(' ')} `;
  const shown = [
    snapshot.window,
    ...snapshot.items.flatMap((item) => [
      `${item.label} ${item.value ?? ''}`,
      `${item.role} ${item.label} ${item.states}`,
    ]),
    ...(history.at(-1)?.effect.changes ?? []),
  ];
  const found = quotation.trim() && shown.some((line) => ` ${wordsOf(line).join(' ')} `.includes(quotation));
  return found ? null : 'the screen does not show that quotation';
}

export interface Dilemma {
  /** Why the run is stuck. */
  trouble: string;
  /** Advice from this same step that could not be followed, and why. */
  rejected: string[];
}

export async function advise(
  tab: Tab,
  endpoint: Endpoint,
  situation: Situation,
  { trouble, rejected }: Dilemma,
): Promise<Advice & { objection: string | null }> {
  const ask = (items: number) => {
    const { screen, ...words } = briefingOf(situation, items);
    const earlier = { earlier_subgoals: hintsOf(situation).map(({ text }) => text), rejected_advice: rejected };
    const user = JSON.stringify({ screen: { ...screen, trouble: outgoing(trouble), ...earlier }, ...words });
    return askForJson(tab, endpoint, { system: SYSTEM, user }, Advice);
  };
  const { kind, text } = await ask(ITEMS_SHOWN.first).catch((error) => {
    if (error instanceof ModelFailure && error.kind === 'rejected') return ask(ITEMS_SHOWN.ifTooLong);
    throw error;
  });
  const advice = { kind, text: tidy(text) };
  return { ...advice, objection: objectionTo(advice, situation) };
}
