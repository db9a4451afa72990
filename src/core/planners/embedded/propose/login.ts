import { inView, is, isSecret } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import { isButton } from '../../../execute/match/buttons.ts';
import type { Scene } from '../../../execute/match/scene.ts';
import { termsOf } from '../../../words/terms.ts';
import type { Moves } from '../ground/clause-moves.ts';
import { demandOf } from '../ground/demand.ts';
import { proposeFills } from '../ground/fills.ts';
import { ACCOUNTED } from '../ground/overlap.ts';
import type { Proposal, Task } from '../task.ts';
import { propose, whole } from './proposal.ts';

const offers = (scene: Scene, sense: string) =>
  scene.targets.filter(
    ({ kind, label, item }) =>
      kind === 'button' && !(scene.web && item.chrome) && termsOf(label).some(({ senses }) => senses.includes(sense)),
  );

export function asksForSecret(scene: Scene): boolean {
  return scene.fields.some(({ item }) => isSecret(item) && inView(item) && !is(item, 'disabled'));
}

export function handOver(task: Task): Proposal {
  return { ...propose(task, null, { commit: 1.3 }, {}), instead: { kind: 'hand-over' } };
}

const only = (lead: Proposal): Moves => ({ lead, proposals: [lead] });

/** Signing in: by the provider that the clause names or by single sign-on, else by the user. Null for other clauses. */
export function proposeLogin(task: Task): Moves | null {
  const { clause, scene, soFar } = task;
  const { words, matcher } = demandOf(clause);
  const locked = asksForSecret(scene);
  const secretOnly =
    clause.values.some(({ kind }) => kind === 'secret') &&
    !clause.values.some(({ form, kind }) => (form === 'quoted' || form === 'entity') && kind !== 'secret');
  const signsIn =
    words.slice(0, clause.verb.length + 2).some(({ senses }) => senses.includes('signin')) &&
    clause.intent === 'activate';
  // The user has been through the login since the goal was given.
  const wasLocked = task.situation.history.some(({ after }) => after.items.some(isSecret));
  const through = !locked && offers(scene, 'signin').length === 0 && (wasLocked || offers(scene, 'signout').length > 0);
  if ((signsIn || secretOnly) && through)
    return only(propose(task, null, { commit: 1 }, { ...whole(task), closes: true, commits: true }));
  if (!signsIn || !locked || clause.verbClass !== 'act') return null;
  const providers = scene.targets.filter((target) => target.kind === 'button' && isButton(target, 'sso'));
  const named = providers.find(({ label }) =>
    matcher.with(label).said.some((value, i) => i >= clause.verb.length && value >= ACCOUNTED && !words[i]?.stop),
  );
  const credentials =
    clause.values.some(({ form }) => form === 'quoted' || form === 'entity' || form === 'name') ||
    words.some(({ senses }) => senses.includes('password'));
  const provider = named ?? (providers.length === 1 && !credentials ? providers[0] : undefined);
  if (provider && !soFar.acted)
    return only(propose(task, moveOf('press', provider.item), { commit: 1.3 }, { ...whole(task), commits: true }));
  const byProvider =
    clause.values.some(({ form, link }) => form === 'assigned' && /^(?:with|using|via)$/.test(link)) &&
    clause.words.length === 2 &&
    !clause.words[1]?.literal;
  if (byProvider && !soFar.acted) return { lead: undefined, proposals: [] };
  const fills = proposeFills(task).filter(({ instead, score }) => !instead && score > 0);
  return fills.length > 0 ? null : only(handOver(task));
}
