/** What perception costs from step to step, each figure against a baseline from the same run. */
import { servePages } from '../e2e/harness/pages.ts';
import { Session } from '../e2e/perceive/session.ts';
import { idleCost } from './perception/idle.ts';
import { longPage } from './perception/long-page.ts';
import { CANVAS_PAGE, ordersPage } from './perception/programs.ts';
import { smallChanges } from './perception/small-change.ts';
import { wholeStep } from './perception/whole-step.ts';

const session = await Session.start();
const site = await servePages({ '/orders': ordersPage(330), '/long': ordersPage(3300), '/canvas': CANVAS_PAGE });
try {
  for (const measure of [smallChanges, wholeStep, longPage, idleCost]) await measure(session, site);
} finally {
  site.close();
  await session.stop();
}
