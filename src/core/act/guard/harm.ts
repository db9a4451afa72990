import lexicon from '../../../../resources/guard/harms.json' with { type: 'json' };
import { wordsOf } from '../../perceive/words.ts';

export type Harm = 'destroy' | 'spend' | 'send' | 'command';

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
  send: 'This sends something to other people.',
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

/** A control says what it does in its first words. */
const starts = (phrases: string[]) => matcher(`^(?:(?:${lexicon.leadIns.join('|')}) ){0,3}`, phrases);
const holds = (phrases: string[]) => matcher('(?:^| )', phrases);

function byHarm(table: Record<Exclude<Harm, 'command'>, string[]>, compile: (phrases: string[]) => Test) {
  const tests = (['destroy', 'spend', 'send'] as const).map((harm) => ({ harm, test: compile(table[harm]) }));
  return (text: string): Harm | undefined => tests.find(({ test }) => test(text))?.harm;
}

export const harmOf = {
  control: byHarm(lexicon.controls, starts),
  icon: byHarm(lexicon.icons, holds),
  question: byHarm(lexicon.questions, holds),
};

export const says = {
  harmless: starts(lexicon.harmless),
  agrees: starts(lexicon.agrees),
  submits: starts(lexicon.submits),
  declines: starts(lexicon.declines),
  backsOut: matcher('^', lexicon.backsOut),
  sendsWhatIsWritten: starts(lexicon.sendsWhatIsWritten),
  sendsToWhoIsNamed: starts(lexicon.sendsToWhoIsNamed),
  spendsAtAPrice: starts(lexicon.spendsAtAPrice),
  spendsBesideAPrice: starts(lexicon.spendsBesideAPrice),
  /** A verb alone, or one followed by what commands act on. */
  command: matcher('^\\S+', ['$', ...lexicon.objects.map((objects) => ` (?:${objects})`)]),
  owned: holds(lexicon.owned),
  putsAway: starts(lexicon.putsAway),
  looks: starts(lexicon.looks),
  dangerZone: holds(lexicon.dangerZones),
  amount: holds(lexicon.amountFields),
  payee: holds(lexicon.payeeFields),
  offersToSave: holds(lexicon.offersToSave),
  movesToTrash: holds(lexicon.movesToTrash),
  forGood: holds(lexicon.forGood),
  message: holds(lexicon.messageFields),
  recipient: holds(lexicon.recipientFields),
  subject: holds(lexicon.subjectFields),
  search: holds(lexicon.searchFields),
  payment: holds(lexicon.paymentFields),
  pastes: matcher('^', lexicon.pastes),
  mailApp: holds(lexicon.mailApps),
};
