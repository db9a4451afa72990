import type { Proposal } from './task.ts';

/** Proposals that rival one another, merged by what they do, with their chances. `none` has what is left. */
export interface Contest {
  /** Best first, never empty. */
  entries: { proposal: Proposal; p: number }[];
  none: number;
}

export function bestOf(proposals: Proposal[]): Proposal | undefined {
  // Ties go to the earlier item, so that the choice does not depend on how the list was built.
  return proposals.reduce<Proposal | undefined>(
    (top, next) => (!top || next.score > top.score + 1e-9 ? next : top),
    undefined,
  );
}

export function contestOf(lead: Proposal, proposals: Proposal[]): Contest {
  const item = lead.move?.item?.id;
  const rivals = (other: Proposal) =>
    other === lead ||
    other.claims.some((at) => lead.claims.includes(at)) ||
    (item !== undefined && other.move?.item?.id === item);
  const field = proposals.filter(rivals);
  const merged = new Map<string, Proposal>([[lead.key, lead]]);
  for (const other of field) {
    if (other.key !== lead.key && other.score > (merged.get(other.key)?.score ?? -Infinity))
      merged.set(other.key, other);
  }
  // A rival that the lead was preferred to, on other grounds than its score, cannot come out ahead of it.
  const odds = [...merged.values()].map((proposal) => ({
    proposal,
    p: Math.exp(Math.min(proposal.score, lead.score) - lead.score),
  }));
  // Where only the user knows which is meant, stopping to ask is as likely to be right as either guess.
  const none = Math.exp(-lead.score) + (lead.ambiguous ? 1 : 0);
  const total = odds.reduce((sum, { p }) => sum + p, none);
  const entries = odds.map(({ proposal, p }) => ({ proposal, p: p / total })).sort((a, b) => b.p - a.p);
  return { entries, none: none / total };
}

/** Any way of looking is as right as another, so the others do not count against the best. */
export function searchContest(lead: Proposal): Contest {
  return contestOf(lead, [lead]);
}
