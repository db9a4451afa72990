import lexicon from '../../../../resources/guard/harms.json' with { type: 'json' };
import { wordsOf } from '../../perceive/words.ts';

/** What a control can do. */
export const HARMS = ['destroy', 'spend', 'send'] as const;
export type Harm = (typeof HARMS)[number] | 'command';

/** Why a move has to be confirmed. */
export interface Risk {
  harm: Harm;
  reason: string;
  /** What on the screen it rests on. If that differs after the user has answered, the answer was to something else. */
  evidence: string;
}

const REASONS: Record<Harm, string> = {
  destroy: 'This deletes or overwrites data.',
  spend: 'This spends money.',
  send: 'This sends something to other people, or gives them access.',
  command: 'This runs a command that the goal did not spell out.',
};

export function risk(harm: Harm, evidence: string, reason = REASONS[harm]): Risk {
  return { harm, reason, evidence };
}

/** Lexicons are written against this form: lower-case words with no accents or marks, one space apart. */
function plain(text: string): string {
  return wordsOf(text.replaceAll('&', ' and ').replace(/(?<=\p{L})_|_(?=\p{L})/gu, ' ')).join(' ');
}

type Test = (text: string) => boolean;

function matcher(lead: string, phrases: string[]): Test {
  const pattern = new RegExp(`${lead}(?:${phrases.join('|')})(?: |$)`, 'u');
  return (text) => pattern.test(plain(text));
}

const starts = (phrases: string[]) => matcher('^(?:(?:yes|ok|ja|oui|si) )?', phrases);
const holds = (phrases: string[]) => matcher('(?:^| )', phrases);

const LISTED = HARMS.map((harm) => ({ harm, test: starts(lexicon.commands[harm]) }));

/** The scorer has learned English only. The plainest English commands are listed too, so that no page can talk it out of them. */
export function listedHarm(label: string): Harm | undefined {
  return LISTED.find(({ test }) => test(label))?.harm;
}

const IF_DECLINED = new RegExp(`(?:^| )(?:${lexicon.ifDeclined.join('|')}) (.+)`, 'u');

/** What a question says will follow from a No. */
export function ifDeclined(question: string): string[] {
  return question.split(/[.!?？]\s/).flatMap((sentence) => IF_DECLINED.exec(plain(sentence))?.[1] ?? []);
}

export const says = {
  agrees: starts(lexicon.agrees),
  submits: starts(lexicon.submits),
  declines: matcher('^', lexicon.declines),
  backsOut: matcher('^', lexicon.backsOut),
  offersToSave: holds(lexicon.offersToSave),
  forGood: holds(lexicon.forGood),
  message: holds(lexicon.messageFields),
  letter: holds(lexicon.letterFields),
  search: holds(lexicon.searchFields),
  pastes: matcher('^', lexicon.pastes),
  mailApp: holds(lexicon.mailApps),
};
