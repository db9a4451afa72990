import { termsOf } from '../../../words/terms.ts';
import { demandOf } from '../ground/demand.ts';
import type { Proposal, Task } from '../task.ts';
import { propose, whole } from './proposal.ts';

/** `make sure the post is published`, where the post's own row already says so. */
export function proposeAlreadySo(task: Task): Proposal[] {
  const { clause, scene } = task;
  const { words, weights } = demandOf(clause);
  const claim =
    clause.segments.findLast(({ link }) => /^(?:is|are)$/.test(link))?.words.filter((word) => !word.stop) ?? [];
  if (clause.verbClass !== 'ensure' || claim.length === 0 || claim.some((word) => word.negative && !word.reversed))
    return [];
  const needed = words.filter((_, i) => (weights[i] ?? 0) > 0.25);
  const shows = [...scene.rows.values()].some((items) => {
    const terms = items.filter(({ role }) => role === 'cell' || role === 'text').flatMap(({ label }) => termsOf(label));
    const says = (word: (typeof words)[number]) =>
      terms.some(({ stem, reversed }) => stem === word.stem && reversed === word.reversed);
    return (
      needed.length > claim.length && [...needed, ...claim].every(says) && !terms.some(({ lower }) => lower === 'not')
    );
  });
  return shows ? [propose(task, null, { spelledOut: 1 }, { ...whole(task), closes: true })] : [];
}
