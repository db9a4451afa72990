import { type ReactNode, useState } from 'react';
import { messageOf } from '../../../core/errors.ts';
import { type ProviderStatus, presetsOf, type Rung, SETTING_OF } from '../../../core/planners/model/providers.ts';
import { ask, showFailure } from '../../bridge.ts';
import { Button, Spinner } from '../../parts/controls.tsx';
import { useApp } from '../../store.ts';
import { Entry, Row } from './rows.tsx';

interface Props {
  rung: Rung;
  status: ProviderStatus;
  /** Something changed that is not a setting: a key, or what was spent. */
  onChange(): void;
}

export const NO_KEYRING =
  'There is no keyring to keep the key in, so it lasts until Farthing quits. Start GNOME Keyring or KWallet, or give it in the environment.';

function KeyRow({ rung, status: { key, url }, onChange }: Props) {
  const host = url && new URL(url).host;
  const hints = {
    environment: `From the environment. It is sent to ${host} alone.`,
    keyring: `Sealed by this computer’s keyring. It is sent to ${host} alone.`,
    memory: <span className="bad">{NO_KEYRING}</span>,
  };
  const save = (text: string | null) => ask('models:key', { rung, key: text }).then(onChange);
  return (
    <Row label="Key" hint={key ? hints[key] : 'A server of your own may need none.'}>
      {!key && <Entry label="Key" type="password" autoComplete="off" value="" save={save} />}
      {key && key !== 'environment' && <Button onClick={() => save(null).catch(showFailure)}>Remove</Button>}
    </Row>
  );
}

function TestRow({ rung, status, onChange }: Props) {
  const [result, setResult] = useState<{ ok: boolean; text: string } | 'waiting' | null>(null);
  async function test() {
    setResult('waiting');
    setResult(
      await ask('models:test', { rung }).then(
        (text) => ({ ok: true, text }),
        (error) => ({ ok: false, text: messageOf(error) }),
      ),
    );
    onChange();
  }
  const { ok, text } = result && result !== 'waiting' ? result : { ok: false, text: status.problem };
  const hint = (
    <span role="status" className={text ? `selectable ${ok ? 'good' : 'bad'}` : ''}>
      {text ?? 'Sends one made-up question, and nothing of your screen.'}
    </span>
  );
  return (
    <Row label="Connection" hint={hint}>
      {result === 'waiting' && <Spinner />}
      <Button disabled={result === 'waiting'} onClick={test}>
        Test
      </Button>
    </Row>
  );
}

/** One provider: its preset, address, model, key and prices. `children` are rows that it alone has. */
export function ProviderRows({ children, ...props }: Props & { children?: ReactNode }) {
  const { rung, status } = props;
  const chosen = useApp((state) => state.settings[SETTING_OF[rung]]);
  const presets = presetsOf(rung);
  const preset = presets[chosen.provider];
  const change = (fields: object) => ask('settings:update', { [SETTING_OF[rung]]: { ...chosen, ...fields } });
  const choose = (provider: string) => change({ provider, url: '', model: '', inputPrice: null, outputPrice: null });
  const text = (name: 'url' | 'model', label: string) => (
    <Row label={label}>
      <Entry label={label} placeholder={preset?.[name]} value={chosen[name]} save={(now) => change({ [name]: now })} />
    </Row>
  );
  const price = (side: 'input' | 'output') => (
    <Row label={`Price of ${side}`} hint="Dollars for a million tokens.">
      <Entry
        label={`Price of ${side}`}
        inputMode="decimal"
        placeholder={String(status.price?.[side] ?? '')}
        value={String(chosen[`${side}Price`] ?? '')}
        save={async (now) => {
          const number = now === '' ? null : Number(now.replace(',', '.'));
          if (number !== null && !Number.isFinite(number)) throw new Error('Enter a number.');
          await change({ [`${side}Price`]: number });
        }}
      />
    </Row>
  );
  const own = status.url !== null && (preset !== undefined || status.setBy !== null);
  return (
    <>
      {status.setBy ? (
        <Row label="Provider" hint={`Set by ${status.setBy}.`}>
          <span className="selectable">
            {status.model} at {status.url}
          </span>
        </Row>
      ) : (
        <>
          <Row label="Provider">
            <select
              className="field"
              aria-label="Provider"
              value={chosen.provider}
              onChange={(event) => choose(event.target.value).catch(showFailure)}
            >
              {rung === 'vision' ? (
                <option value="writer">The writer’s model</option>
              ) : (
                <option value="off">None</option>
              )}
              {Object.entries(presets).map(([id, { name }]) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </Row>
          {preset && text('url', 'Address')}
          {preset && text('model', 'Model')}
        </>
      )}
      {own && <KeyRow key={`key for ${status.url}`} {...props} />}
      {own && !preset?.free && price('input')}
      {own && !preset?.free && rung !== 'systemone' && price('output')}
      {own && children}
      {(status.url || status.problem) && <TestRow key={JSON.stringify(status)} {...props} />}
    </>
  );
}
