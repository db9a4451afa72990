import { placesOf } from '../../../execute/match/names.ts';
import type { RunView } from '../task.ts';

/** What the reader has no rule for, and would pass over as if it had not been said. */
const BEYOND_THE_READER = [
  // A time to wait for, or a condition that is about something else.
  /\b(?:when(?:ever)?|once|as soon as|after)\b(?! (?:you|u|i|we|that|which)\b)[^,.;]*\b(?:is|are|has|have|finishes|ends|completes|arrives|stops)\b[^,.;]*/i,
  /\b(?:unless|only if|provided that|as long as|otherwise|or else)\b[^,.;]*/i,
  // Second thoughts.
  /(?<=\w.*)\b(?:actually,? no|no,? wait|wait,? no|no,? actually|scratch that|sorry,? i mean|i meant?|on second thoughts?)\b[^.;]*/i,
  // Advice is asked for, not a move.
  /^(?:should|shall|ought|why|is it (?:safe|ok|okay|wise|worth)|what (?:happens|would)|how (?:do|can|would) i)\b.*/i,
  // Something is to be kept from happening, or put back.
  /\b(?:make sure|ensure|see to it)\b[^,.;]*\b(?:does not|doesn['’]?t|will not|won['’]?t|never)\b[^,.;]*/i,
  /\b(?:undo|reverse|revert) (?:the|my) \w+ of\b[^,.;]*/i,
];

/** The stretches of the goal that the plan does not account for. A label's own words are not the user's. */
export function unreadIn({ situation: { goal, history }, scene, clauses }: RunView): string[] {
  const dictated = clauses
    .flatMap(({ values }) => values)
    .filter(({ form, link }) => form === 'quoted' || link === 'saying');
  const spoken = goal.replace(/./gs, (letter, at) =>
    dictated.some(({ start, end }) => at >= start && at < end) ? ' ' : letter,
  );
  const labels = [scene.snapshot, ...history.map(({ before }) => before)].flatMap(({ items }) =>
    items.map(({ label }) => label),
  );
  const found = BEYOND_THE_READER.flatMap((pattern) => pattern.exec(spoken)?.[0].trim() ?? []);
  const asks = clauses.every(({ intent }) => intent === 'ask');
  return asks
    ? []
    : found.filter((text) => !labels.some((label) => label.length >= text.length && placesOf(text, label).length > 0));
}
