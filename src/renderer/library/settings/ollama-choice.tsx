import { gigabytes, OLLAMA_MODEL, type SetUpStage } from '../../../core/planners/model/set-up.ts';
import { tell } from '../../bridge.ts';
import { Button, Spinner } from '../../parts/controls.tsx';
import { useApp } from '../../store.ts';
import { Row } from './rows.tsx';

const { name, bytes } = OLLAMA_MODEL;

function describeStage(stage: SetUpStage): string {
  switch (stage.at) {
    case 'looking':
      return 'Looking for Ollama…';
    case 'offered':
      return `Ollama runs at ${stage.host}. It needs the model ${name}, a download of about ${gigabytes(bytes)}.`;
    case 'pulling':
      return `Downloading ${name}: ${gigabytes(stage.done)} of ${gigabytes(stage.total)}.`;
    case 'verifying':
      return `Checking ${name}…`;
    case 'failed':
      return stage.text;
    default:
      return 'A small model on your own computer, for nothing.';
  }
}

export function OllamaChoice() {
  const stage = useApp((state) => state.setUp);
  const begun = ['looking', 'offered', 'pulling', 'verifying'].includes(stage.at);
  const hint = (
    <span role="status" className={stage.at === 'failed' ? 'selectable bad' : ''}>
      {describeStage(stage)}
    </span>
  );
  return (
    <Row label="Or use Ollama" hint={hint}>
      {(stage.at === 'looking' || stage.at === 'verifying') && <Spinner />}
      {stage.at === 'pulling' && <progress aria-label="Download" value={stage.done / (stage.total || 1)} />}
      {/* One button throughout, so that it keeps the keyboard. */}
      <Button onClick={() => tell(begun ? 'models:cancel' : 'models:find-ollama', {})}>
        {begun ? 'Cancel' : stage.at === 'failed' ? 'Try again' : 'Use Ollama'}
      </Button>
      {stage.at === 'offered' && (
        <Button tone="primary" onClick={() => tell('models:pull', {})}>
          Download
        </Button>
      )}
    </Row>
  );
}
