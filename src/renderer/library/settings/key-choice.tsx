import { type SyntheticEvent, useState } from 'react';
import { messageOf } from '../../../core/errors.ts';
import { hostOf, KeyProvider, providerOfKey } from '../../../core/planners/model/key-forms.ts';
import { CHAT_PRESETS } from '../../../core/planners/model/providers.ts';
import { ask } from '../../bridge.ts';
import { Button } from '../../parts/controls.tsx';
import { Row } from './rows.tsx';

/** A key goes nowhere until the user has been shown where, and has pressed the button. */
export function KeyChoice() {
  const [key, setKey] = useState('');
  const [said, setSaid] = useState<KeyProvider | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const told = providerOfKey(key);
  const provider = key ? (told ?? said) : null;

  function edit(text: string) {
    setKey(text.trim());
    // What the user said of one key does not hold for the next.
    setSaid(null);
    setProblem(null);
  }
  function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (!provider) return;
    ask('models:use-key', { provider, key }).then(
      () => edit(''),
      (error) => setProblem(messageOf(error)),
    );
  }
  const hint = provider
    ? `${CHAT_PRESETS[provider].name}’s. It is sent to ${hostOf(provider)} alone.`
    : 'From Anthropic, OpenAI or OpenRouter.';
  return (
    <>
      <Row
        label="Paste a key"
        hint={
          <span role="status" className={problem ? 'bad' : ''}>
            {problem ?? hint}
          </span>
        }
      >
        <form className="row" onSubmit={submit}>
          <input
            className="field key"
            type="password"
            aria-label="Paste a key"
            aria-invalid={problem !== null}
            autoComplete="off"
            value={key}
            onChange={(event) => edit(event.target.value)}
          />
          <Button type="submit" tone={provider ? 'primary' : undefined} disabled={!provider}>
            Use key
          </Button>
        </form>
      </Row>
      {key && !told && (
        <Row label="Whose key is it?" hint="Its form does not tell. For any other provider, see Advanced.">
          <select
            className="field"
            aria-label="Whose key is it?"
            value={said ?? ''}
            onChange={(event) => setSaid(KeyProvider.parse(event.target.value))}
          >
            <option value="" disabled>
              Choose…
            </option>
            {KeyProvider.options.map((id) => (
              <option key={id} value={id}>
                {CHAT_PRESETS[id].name}
              </option>
            ))}
          </select>
        </Row>
      )}
    </>
  );
}
