/** An answer that is not on this screen may be in another tab, in another note, or a link away. */

import { inView, is, isProse } from '../../act/items.ts';
import type { Referent, Scene } from '../../execute/match/scene.ts';
import { cosine } from '../../reader/language.ts';
import type { Wish } from '../../reader/reading.ts';
import { attempts, type Desk, note, type Outcome } from './desk.ts';
import { referenceTo } from './reference.ts';

const MOST_VISITS = 4;
/** Further ones are not embedded. */
const MOST_LEADS = 30;
/** The cosines of subjects from which a tab or a note is looked into, and a link, from which there is no way back. */
const NEAR = { shown: 0.2, link: 0.3 };
const HOPE = 0.7;

/** The window lists its documents beside the one that it shows. */
export const isNotebook = ({ web, fields }: Scene) => !web && fields.some(({ item }) => isProse(item));

function leadsOn({ scene, agenda }: Desk): Referent[] {
  const isLead = ({ item, kind }: Referent) =>
    item.role === 'link'
      ? scene.web && !item.chrome && !/[?&](?:do|action)=|log_?out/i.test(item.url ?? '')
      : (item.role === 'tab' || (kind === 'row' && isNotebook(scene))) && !is(item, 'selected');
  return scene.targets
    .filter((one) => isLead(one) && inView(one.item) && /\p{L}{3}/u.test(one.label))
    .filter(({ label }) => !agenda.tried.includes(`visit ${label}`))
    .slice(0, MOST_LEADS);
}

export async function browsing(wish: Wish, desk: Desk): Promise<Outcome | undefined> {
  const { scene, agenda, language, foreseeing } = desk;
  const visits = agenda.tried.filter((one) => one.startsWith('visit ')).length;
  if (scene.dialog !== null || foreseeing || visits >= MOST_VISITS) return undefined;
  const leads = leadsOn(desk);
  const [wanted, ...topics] = await language.topics([wish.around, ...leads.map(({ label }) => label)]);
  const [best] = leads
    .map((lead, at) => ({ lead, near: wanted ? cosine(wanted, topics[at]) : 0 }))
    .filter(({ lead, near }) => near > (lead.item.role === 'link' ? NEAR.link : NEAR.shown))
    .sort((a, b) => b.near - a.near);
  if (!best) return undefined;
  attempts(desk, `visit ${best.lead.label}`);
  if (scene.web && best.lead.item.chrome) agenda.knowing = true;
  if (visits === 0) note(desk, 'searched');
  return {
    steps: [{ do: best.lead.kind === 'row' ? 'select' : 'press', on: referenceTo(best.lead, scene) }],
    hope: HOPE,
  };
}
