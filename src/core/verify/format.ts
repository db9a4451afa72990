import type { Attempt } from '../execute/attempt.ts';
import { textOf } from '../execute/match/content.ts';
import type { Description } from '../execute/match/description.ts';
import { find, type Match } from '../execute/match/find.ts';
import { folded } from '../execute/match/names.ts';
import { referenceInWords } from '../plan/in-words.ts';

/** Only these are told whenever they hold, so only of these does silence mean no. */
const STYLES: [string, RegExp][] = [
  ['bold', /^bold$/],
  ['italic', /^italics?$/],
  ['underlined', /^underlined?$/],
  ['struck through', /^(?:struck|strike)[ -]?through$/],
  ['centred', /^cent(?:re|er)e?d?$/],
  ['right-aligned', /^right(?:[ -]aligned)?$/],
  ['justified', /^justif(?:y|ied)$/],
];

/** Only what is selected tells its format, so the selection has to take in all that is meant. */
export function ofFormat(wanted: Description, format: string, attempt: Attempt): { holds: boolean; found: string } {
  const what = referenceInWords(wanted);
  const selected = attempt.scene.snapshot.items.filter(({ selection }) => selection !== undefined);
  const words = folded(selected.map(({ selection }) => selection).join(' '));
  const isSelected = (match: Match) =>
    selected.includes(match.referent.item) && words.includes(folded(match.words?.text ?? textOf(match.referent.item)));
  const matches = find(wanted, 'read', attempt);
  const isTold = matches.some(isSelected) && (wanted.pick !== 'all' || matches.every(isSelected));
  if (!isTold || selected.some((item) => !item.format))
    return { holds: false, found: `the format of ${what} is not known, as only selected text tells it` };

  const [, denied, given = ''] = /^(not )?(.*)$/s.exec(folded(format)) ?? [];
  const style = STYLES.find(([, names]) => names.test(given))?.[0];
  const word = style ?? given.replace(/(?<=\d) ?(?:pt|points?)$/, ' pt');
  const formats = selected.map((item) => item.format?.map(folded) ?? []);
  const lacks = (shown: string[]) => style !== undefined && !shown.includes(word) && !shown.includes(`partly ${word}`);
  return {
    holds: formats.every((shown) => (denied ? lacks(shown) : shown.includes(word))),
    found: `${what} is ${[...new Set(selected.flatMap((item) => item.format ?? []))].join(', ')}`,
  };
}
