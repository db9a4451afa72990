import { useState } from 'react';
import { count, describeUsd } from '../../../core/run/format.ts';
import { ask, showFailure, tell } from '../../bridge.ts';
import { Button } from '../../parts/controls.tsx';
import { useApp } from '../../store.ts';
import { Pending } from '../blank.tsx';
import { useAnswer } from '../use-answer.ts';
import { ProviderRows } from './provider-rows.tsx';
import { Group, Row, ToggleRow } from './rows.tsx';

export function Models() {
  const { settings, historyRevision } = useApp();
  const { systemOne, writer, vision, spendingCap } = settings;
  const [changes, setChanges] = useState(0);
  const refresh = () => setChanges((before) => before + 1);
  const { value, error } = useAnswer('models:status', {}, [systemOne, writer, vision, historyRevision, changes]);
  if (!value)
    return <Pending error={error} failed="The models' settings cannot be read" doing="Reading the settings…" />;
  const { providers, today, icons } = value;
  return (
    <>
      <Group title="Spending" note="Farthing needs none of these models, and asks one only when it is unsure.">
        <Row label="Today" hint={`One run may spend ${describeUsd(spendingCap)}, which is set under General.`}>
          <span className="selectable">
            {describeUsd(today.usd)} in {count(today.calls, 'call')}
          </span>
        </Row>
      </Group>
      <Group
        title="System One"
        note="Picks the next move. It is sent the goal and a short list of items, never a picture."
      >
        <ProviderRows rung="systemone" status={providers.systemone} onChange={refresh}>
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
        <ProviderRows rung="writer" status={providers.writer} onChange={refresh} />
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
        {vision.on && <ProviderRows rung="vision" status={providers.vision} onChange={refresh} />}
        {icons > 0 && (
          <Row label="Remembered icons" hint={`${count(icons, 'icon')}, known by their pixels at no further cost.`}>
            <Button onClick={() => ask('models:forget-icons', {}).then(refresh, showFailure)}>Forget</Button>
          </Row>
        )}
      </Group>
    </>
  );
}
