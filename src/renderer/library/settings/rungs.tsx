import { count } from '../../../core/run/format.ts';
import type { ModelsStatus } from '../../../preload/models.ts';
import { ask, showFailure, tell } from '../../bridge.ts';
import { Button } from '../../parts/controls.tsx';
import { useApp } from '../../store.ts';
import { ProviderRows } from './provider-rows.tsx';
import { Group, Row, ToggleRow } from './rows.tsx';

/** Every setting of each of the three rungs. */
export function Rungs({ status: { providers, icons }, onChange }: { status: ModelsStatus; onChange(): void }) {
  const { systemOne, vision } = useApp((state) => state.settings);
  return (
    <>
      <Group
        title="System One"
        note="Picks the next move. It is sent the goal and a short list of items, never a picture."
      >
        <ProviderRows rung="systemone" status={providers.systemone} onChange={onChange}>
          <ToggleRow
            label="Ask it first"
            hint="At every step, and not only when the embedded planner is unsure."
            on={systemOne.first}
            onChange={(first) => tell('settings:update', { systemOne: { ...systemOne, first } })}
          />
        </ProviderRows>
      </Group>
      <Group
        title="Writer"
        note="Plans a goal that is new, plans again when a step misses, and writes text. It is sent the goal and the window’s text."
      >
        <ProviderRows rung="writer" status={providers.writer} onChange={onChange} />
      </Group>
      <Group
        title="Vision"
        note="Names icons and figures that have no text. It is sent a crop: never the whole screen, never a secret field."
      >
        <ToggleRow
          label="Use vision"
          on={vision.on}
          onChange={(on) => tell('settings:update', { vision: { ...vision, on } })}
        />
        {vision.on && <ProviderRows rung="vision" status={providers.vision} onChange={onChange} />}
        {icons > 0 && (
          <Row label="Remembered icons" hint={`${count(icons, 'icon')}, known by their pixels at no further cost.`}>
            <Button onClick={() => ask('models:forget-icons', {}).then(onChange, showFailure)}>Forget</Button>
          </Row>
        )}
      </Group>
    </>
  );
}
