import { flushSync } from 'react-dom';
import { connect, tell } from '../bridge.ts';
import { isComposing } from '../keyboard.ts';
import { mount } from '../mount.tsx';
import { useApp, useFailure } from '../store.ts';
import { MODES } from './goal-box.tsx';
import { useGoalEntry } from './goal-entry.ts';
import { Panel } from './panel.tsx';
import '../styles/steps.css';
import '../styles/panel.css';

const SHORTCUTS: Record<string, () => void> = {
  ',': () => tell('library:open', { page: 'settings' }),
  y: () => tell('library:open', { page: 'history' }),
  r: () => tell('library:open', { page: 'routines' }),
  i: () => tell('library:open', { page: 'sight' }),
  '.': () => tell('run:command', { type: 'stop' }),
  ...Object.fromEntries(MODES.map(({ value }, index) => [index + 1, () => useGoalEntry.setState({ mode: value })])),
};

window.addEventListener('keydown', (event) => {
  if (event.defaultPrevented || isComposing(event)) return;
  if (event.key === 'Escape') tell('panel:hide', {});
  else if (event.ctrlKey || event.metaKey) SHORTCUTS[event.key]?.();
});

useApp.subscribe(({ run, permissions }, before) => {
  // The goal stays in the box until a run has taken it, so that a refusal loses nothing.
  if (run && !run.end && !run.remote && (!before.run || before.run.end))
    useGoalEntry.setState({ typed: '', chosen: null });
  // Someone who has to grant one permission is shown the optional ones too.
  const blocked = permissions?.some(({ required, status }) => required && status !== 'granted');
  if (blocked && permissions !== before.permissions) useGoalEntry.setState({ showPermissions: true });
});

/** Puts the cursor in the goal box, where the next key replaces what was left there. */
function startAfresh(): void {
  flushSync(() => useGoalEntry.setState(({ openings }) => ({ openings: openings + 1, window: null, chosen: null })));
}

// Keys can overtake the news of an opening. So the box is made ready as the panel goes away, and is left alone once it
// has been typed in.
let typedAt = 0;
window.addEventListener('input', () => {
  typedAt = Date.now();
});

await connect((push) => {
  if (push.type !== 'opened' && push.type !== 'hidden') return;
  if (typedAt < push.at) startAfresh();
  if (push.type === 'hidden') return;
  useFailure.setState({ text: null });
  tell('panel:ready', { at: push.at });
});
mount(<Panel />);
new ResizeObserver(() => tell('panel:resize', { height: document.body.offsetHeight })).observe(document.body);
