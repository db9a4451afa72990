import { useState } from 'react';
import { count, describeUsd } from '../../../core/run/format.ts';
import { useApp } from '../../store.ts';
import { Pending } from '../blank.tsx';
import { useAnswer } from '../use-answer.ts';
import { KeyChoice } from './key-choice.tsx';
import { OllamaChoice } from './ollama-choice.tsx';
import { Group, Row } from './rows.tsx';
import { Rungs } from './rungs.tsx';
import { WriterInUse } from './writer-in-use.tsx';

export function Models() {
  const { settings, historyRevision, setUp } = useApp();
  const { systemOne, writer, vision, spendingCap } = settings;
  const [changes, setChanges] = useState(0);
  const refresh = () => setChanges((before) => before + 1);
  const revision = [systemOne, writer, vision, historyRevision, setUp.at, changes];
  const { value, error } = useAnswer('models:status', {}, revision);
  if (!value)
    return <Pending error={error} failed="The models' settings cannot be read" doing="Reading the settings…" />;
  const { providers, today } = value;
  const { url, problem, setBy } = providers.writer;
  const settled = setUp.at === 'idle' || setUp.at === 'testing' || (setUp.at === 'tested' && setUp.ok);
  const choosing = !setBy && !(url && !problem && settled);
  const others = [providers.systemone.url && 'System One', vision.on && providers.vision.url && 'vision'].filter(
    Boolean,
  );
  return (
    <>
      <Group
        title="Make Farthing smarter"
        note="Farthing does everyday goals by itself. A language model plans the harder ones, and writes text."
      >
        {(url || problem) && <WriterInUse providers={providers} onChange={refresh} />}
        {choosing && <KeyChoice />}
        {choosing && <OllamaChoice />}
      </Group>
      <Group title="Spending">
        <Row label="Today" hint={`One run may spend ${describeUsd(spendingCap)}, which is set under General.`}>
          <span className="selectable">
            {describeUsd(today.usd)} in {count(today.calls, 'call')}
          </span>
        </Row>
      </Group>
      <details className="advanced">
        <summary>
          <strong>Advanced</strong>{' '}
          {others.length > 0 && <span className="quiet small">In use: {others.join(', ')}</span>}
        </summary>
        <Rungs status={value} onChange={refresh} />
      </details>
    </>
  );
}
