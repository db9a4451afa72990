import { CHAT_PRESETS, type ProviderStatus } from '../../../core/planners/model/providers.ts';
import type { ModelsStatus } from '../../../preload/models.ts';
import { ask, showFailure, tell } from '../../bridge.ts';
import { Button, Spinner } from '../../parts/controls.tsx';
import { useApp } from '../../store.ts';
import { NO_KEYRING } from './provider-rows.tsx';
import { Row } from './rows.tsx';

function TestRow({ problem }: Pick<ProviderStatus, 'problem'>) {
  const stage = useApp((state) => state.setUp);
  const testing = stage.at === 'testing';
  const result = stage.at === 'tested' ? stage : problem && { ok: false, text: problem };
  const waiting = testing ? 'Asking it a made-up question…' : 'Sends one made-up question, and nothing of your screen.';
  const hint = (
    <span role="status" className={result ? `selectable ${result.ok ? 'good' : 'bad'}` : ''}>
      {result ? result.text : waiting}
    </span>
  );
  return (
    <Row label={result ? (result.ok ? 'It works' : 'It does not work') : 'Connection'} hint={hint}>
      {testing && <Spinner />}
      <Button onClick={() => tell(testing ? 'models:cancel' : 'models:test-writer', {})}>
        {testing ? 'Cancel' : 'Test'}
      </Button>
    </Row>
  );
}

/** The writer as it is set up, by whatever means: what it is, whether it works and what it is sent. */
export function WriterInUse({ providers, onChange }: Pick<ModelsStatus, 'providers'> & { onChange(): void }) {
  const { writer, vision } = useApp((state) => state.settings);
  const { url, model, key, setBy, problem } = providers.writer;
  const host = url && new URL(url).host;
  const name = setBy || writer.provider === 'off' ? null : CHAT_PRESETS[writer.provider].name;
  const sees = vision.on && providers.vision.url === url;
  const hint = (
    <>
      {host && `${name ? `${name}, at` : 'At'} ${host}. `}
      {setBy
        ? `Set by ${setBy}: start Farthing without it to turn this off.`
        : key && 'Turning it off forgets the key.'}
    </>
  );
  return (
    <>
      <Row label={model ? `Using ${model}` : 'Not fully set up'} hint={hint}>
        {name && <Button onClick={() => ask('models:turn-off', {}).then(onChange, showFailure)}>Turn off</Button>}
      </Row>
      <TestRow problem={problem} />
      {key === 'memory' && <Row label="The key is not saved" hint={<span className="warn">{NO_KEYRING}</span>} />}
      {host && (
        <Row
          label="What it is sent"
          hint={`For a goal that Farthing is not sure of: the goal, the window’s text and commands, a like routine and the last moves. Text that looks like a secret is masked. ${sees ? 'Vision is on, so it is also sent crops of the window.' : 'It is sent no picture.'}`}
        />
      )}
    </>
  );
}
