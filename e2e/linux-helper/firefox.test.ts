import { expect, test } from 'vitest';
import { openFirefox } from '../harness/firefox.ts';
import { Session } from './session.fixture.ts';

const session = new Session();

test("reading all of Firefox's settings leaves it running, and gives the actions", async () => {
  const { window, child } = await openFirefox(session.desktop, 'about:preferences#privacy', /^Settings/);
  const link = await session.node(window, (node) => node.role === 'link' && node.name === 'Learn more', {
    scope: 'all',
  });
  expect(link.actions).toEqual(['jump']);
  const nodes = await session.tree(window, { scope: 'all' });
  expect(nodes.find(({ name }) => name === 'Reload').actions).toEqual(['press']);
  expect([child.exitCode, child.signalCode]).toEqual([null, null]);
});
