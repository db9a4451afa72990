import { type KeyboardEvent, useState } from 'react';
import { keyLabel } from '../../../core/plan/for-people.ts';
import type { Settings } from '../../../core/settings.ts';
import { RESUME_HOTKEY, STOP_HOTKEY } from '../../../preload/state.ts';
import { ask, tell } from '../../bridge.ts';
import { acceleratorOf } from '../../keyboard.ts';
import { Button, Keys, Segments } from '../../parts/controls.tsx';
import { PermissionCards } from '../../parts/permission-cards.tsx';
import { useApp } from '../../store.ts';
import { ConfirmButton } from '../confirm-button.tsx';
import { Entry, Group, Row, ToggleRow } from './rows.tsx';

type KeysOf<T> = { [K in keyof Settings]: Settings[K] extends T ? K : never }[keyof Settings];
type Named<T> = { name: KeysOf<T>; label: string; hint?: string };

function Toggle({ name, ...words }: Named<boolean>) {
  const on = useApp((state) => state.settings[name]);
  return <ToggleRow {...words} on={on} onChange={(now) => tell('settings:update', { [name]: now })} />;
}

function Amount({ name, label, hint, unit }: Named<number> & { unit?: string }) {
  const value = useApp((state) => state.settings[name]);
  async function save(text: string) {
    const number = Number(text.replace(',', '.'));
    if (text === '' || !Number.isFinite(number)) throw new Error('Enter a number.');
    await ask('settings:update', { [name]: number });
  }
  return (
    <Row label={label} hint={hint}>
      <Entry label={label} inputMode="decimal" value={String(value)} save={save} />
      <span className="unit quiet">{unit}</span>
    </Row>
  );
}

function Names({ name, label, hint, example }: Named<string[]> & { example: string }) {
  const value = useApp((state) => state.settings[name]);
  const save = (text: string) =>
    ask('settings:update', {
      [name]: text
        .split(',')
        .map((part) => part.trim())
        .filter(Boolean),
    });
  return (
    <Row label={label} hint={hint}>
      <Entry label={label} placeholder={example} value={value.join(', ')} save={save} />
    </Row>
  );
}

function HotkeyRecorder() {
  const { settings, platform } = useApp();
  const [listening, setListening] = useState(false);
  function onKeyDown(event: KeyboardEvent) {
    if (!listening || event.key === 'Tab') return;
    event.preventDefault();
    const hotkey = acceleratorOf(event, platform);
    if (hotkey) tell('settings:update', { hotkey });
    if (hotkey || event.key === 'Escape') setListening(false);
  }
  const shown = listening ? 'Press the new keys…' : keyLabel(settings.hotkey, platform);
  return (
    <Row
      label="Open the panel"
      hint={listening ? 'Hold a modifier and press a key. Esc keeps the old one.' : undefined}
    >
      <Button
        tone={listening ? 'primary' : undefined}
        aria-label={`Hotkey: ${shown}`}
        onClick={() => setListening(true)}
        onBlur={() => setListening(false)}
        onKeyDown={onKeyDown}
      >
        {shown}
      </Button>
    </Row>
  );
}

export function General() {
  return (
    <>
      <Group title="General">
        <HotkeyRecorder />
        <Row label="Stop a run, from any app" hint="Throwing the pointer into a corner of the screen stops it too.">
          <Keys keys={STOP_HOTKEY} />
        </Row>
        <Row label="Resume a run" hint="A run pauses when you click or type outside Farthing.">
          <Keys keys={RESUME_HOTKEY} />
        </Row>
        <Toggle name="launchAtLogin" label="Launch at login" />
      </Group>
      <Group title="Runs">
        <Amount
          name="floor"
          label="Confidence floor"
          hint="From 0 to 1. Under it, Farthing asks you instead of acting."
        />
        <Amount name="maxSteps" label="Step limit" unit="steps" />
        <Amount name="spendingCap" label="Spending cap for one run" unit="dollars" />
        <Toggle
          name="learnRoutines"
          label="Learn routines"
          hint="A goal that was met once repeats with no model call."
        />
        <Names
          name="ocrLanguages"
          label="OCR languages"
          hint="Language tags, separated by commas."
          example="en, de, ja"
        />
      </Group>
    </>
  );
}

const AGENT_CHOICES = [
  { value: 'ask', label: 'Ask' },
  { value: 'yes', label: 'Allow' },
  { value: 'no', label: 'Refuse' },
] as const;

export function Privacy() {
  const { settings, permissions } = useApp();
  return (
    <>
      <Group title="Access">
        <Names
          name="ignoredApps"
          label="Ignored apps"
          hint="Never read or touched, like password vaults."
          example="Signal, Mail"
        />
        <Row label="Other programs" hint="Whether the farthing command and MCP clients may work through this app.">
          <Segments
            label="Other programs"
            value={settings.allowAgents}
            options={AGENT_CHOICES}
            onChange={(allowAgents) => tell('settings:update', { allowAgents })}
          />
        </Row>
      </Group>
      <Group title="History">
        <Toggle
          name="keepPictures"
          label="Keep pictures"
          hint="A picture of the window at each step, readable only by you."
        />
        <Amount name="retentionDays" label="Keep runs for" unit="days" />
        <Amount name="retentionMegabytes" label="Keep at most" unit="MB" />
        <Row label="Delete history" hint="Routines and settings stay.">
          <ConfirmButton
            question="Delete every run?"
            detail="All goals, steps and pictures are removed for good."
            onConfirm={() => tell('history:clear', {})}
          >
            Delete history…
          </ConfirmButton>
        </Row>
      </Group>
      {permissions && (
        <section>
          <h2>Permissions</h2>
          <PermissionCards cards={permissions} />
        </section>
      )}
    </>
  );
}
