import { Bot, CircleHelp, Footprints, KeyRound, type LucideIcon, Pause, ShieldAlert, Split } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { Command, Prompt } from '../../core/run/events.ts';
import type { LiveRun } from '../../preload/live-run.ts';
import { type AgentAsk, RESUME_HOTKEY } from '../../preload/state.ts';
import { tell } from '../bridge.ts';
import { moveForPeople } from '../format.ts';
import { isComposing } from '../keyboard.ts';
import { Button, Keys } from '../parts/controls.tsx';
import { ConfidenceBar } from '../parts/step-facts.tsx';
import { useApp } from '../store.ts';

export const send = (command: Command) => tell('run:command', command);

/** One key answers. A held key never does, so that it cannot answer the next question too. */
function useAnswerKeys(keys: Record<string, () => void>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const typing = event.target instanceof HTMLInputElement && event.key !== 'Escape';
    const answer = keys[`${event.ctrlKey || event.metaKey ? 'Mod+' : ''}${event.key}`];
    if (event.repeat && !typing && event.key !== 'Tab') event.preventDefault();
    if (!answer || typing || event.repeat || isComposing(event)) return;
    event.preventDefault();
    answer();
  });
  useEffect(() => {
    window.addEventListener('keydown', onKey, true);
    return () => window.removeEventListener('keydown', onKey, true);
  }, []);
}

interface CardProps {
  icon: LucideIcon;
  title: string;
  tone?: 'accent' | 'warn';
  /** Stands at the end of the title's line. */
  aside?: ReactNode;
  children: ReactNode;
}

function Card({ icon: Icon, title, tone = 'accent', aside, children }: CardProps) {
  return (
    <section className="prompt" role="alertdialog" aria-label={title}>
      <div className="spread">
        <h2 className="row">
          <Icon size={15} className={tone} />
          {title}
        </h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

type Asked<K> = { id: number; prompt: Extract<Prompt, { kind: K }> };

type ConfirmProps = Omit<Asked<'confirm'>, 'id'> & { aside?: ReactNode; onAnswer(yes: boolean): void };

function Confirm({ prompt, aside, onAnswer }: ConfirmProps) {
  const { ordinary = false, isPlan } = prompt;
  const platform = useApp((state) => state.platform);
  const answer = (yes: boolean) => () => onAnswer(yes);
  useAnswerKeys({ 'Mod+Enter': answer(true), Escape: answer(false) });
  return (
    <Card
      icon={ordinary ? Footprints : ShieldAlert}
      title={isPlan ? 'Follow this routine?' : ordinary ? 'Make this move?' : 'Allow this move?'}
      tone={ordinary ? 'accent' : 'warn'}
      aside={aside}
    >
      {!isPlan && <p>{moveForPeople(prompt.text, platform)}</p>}
      {(isPlan || !ordinary) && <p className="quiet">{prompt.reason}</p>}
      {(isPlan ? !ordinary : prompt.covers.length > 1) && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long batch scrolls, and the keyboard has to reach its end
        <ul className="covers" aria-label="What it covers" tabIndex={0}>
          {[...prompt.covers.entries()].map(([place, text]) => (
            <li key={place}>{text}</li>
          ))}
        </ul>
      )}
      <div className="actions">
        {/* A stray Enter must never allow what cannot be undone. */}
        <Button autoFocus={!ordinary} keys="Esc" onClick={answer(false)}>
          Don’t
        </Button>
        <Button autoFocus={ordinary} tone="primary" keys={ordinary ? 'Enter' : 'Mod+Enter'} onClick={answer(true)}>
          {ordinary ? 'Do it' : 'Allow'}
        </Button>
      </div>
    </Card>
  );
}

function Pick({ id, prompt }: Asked<'pick'>) {
  const platform = useApp((state) => state.platform);
  const pick = (index: number | null) => () => send({ type: 'pick', id, index });
  useAnswerKeys({ ...Object.fromEntries(prompt.candidates.map((_, at) => [at + 1, pick(at)])), Escape: pick(null) });
  return (
    <Card icon={Split} title="Which move?">
      <p className="quiet">Farthing is not sure enough. Press a number to go on.</p>
      <div className="candidates">
        {[...prompt.candidates.entries()].map(([index, { text, p }]) => (
          <button key={index} type="button" onClick={pick(index)}>
            <kbd>{index + 1}</kbd>
            <span>{moveForPeople(text, platform)}</span>
            <span className="quiet small">{p.toFixed(2)}</span>
          </button>
        ))}
      </div>
      <div className="actions">
        <Button autoFocus keys="Esc" onClick={pick(null)}>
          None of these
        </Button>
      </div>
    </Card>
  );
}

interface SentenceProps {
  label: string;
  button: string;
  optional?: boolean;
  onSend(text: string): void;
}

function Sentence({ label, button, optional, onSend }: SentenceProps) {
  const [text, setText] = useState('');
  const limit = useApp((state) => state.maxGoalLength);
  const ready = (optional || text.trim() !== '') && text.length <= limit;
  return (
    <div className="row">
      <input
        ref={focusOnce}
        className="field grow"
        aria-label={label}
        aria-invalid={text.length > limit}
        placeholder={label}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && ready && !event.repeat && !isComposing(event.nativeEvent)) onSend(text);
        }}
      />
      <Button tone="primary" disabled={!ready} onClick={() => onSend(text)}>
        {button}
      </Button>
    </div>
  );
}

const focusOnce = (element: HTMLElement | null) => element?.focus();

function Paused({ reason }: { reason: string }) {
  function resume(text: string) {
    if (text.trim()) send({ type: 'steer', text });
    send({ type: 'resume' });
  }
  return (
    <Card icon={Pause} title="Paused">
      <p className="quiet">
        {reason}
        <br />
        <Keys keys={RESUME_HOTKEY} /> resumes from any app.
      </p>
      <Sentence label="Steer it with a sentence" button="Resume" optional onSend={resume} />
    </Card>
  );
}

/** Everything that a run can wait for appears here, in one place. */
export function RunPrompt({ run }: { run: LiveRun }) {
  if (!run.prompt) return run.paused !== null && <Paused reason={run.paused} />;
  const { id, prompt } = run.prompt;
  switch (prompt.kind) {
    case 'confirm':
      return (
        <Confirm
          key={id}
          prompt={prompt}
          aside={run.aim && <ConfidenceBar confidence={run.aim.confidence} floor={run.floor} />}
          onAnswer={(yes) => send({ type: 'confirm', id, yes })}
        />
      );
    case 'pick':
      return <Pick key={id} id={id} prompt={prompt} />;
    case 'question':
      return (
        <Card key={id} icon={CircleHelp} title="A question">
          <p>{prompt.text}</p>
          <Sentence label="Your answer" button="Answer" onSend={(text) => send({ type: 'reply', id, text })} />
        </Card>
      );
    case 'hand-over':
      return (
        <Card key={id} icon={KeyRound} title="Your turn">
          <p>{prompt.text}</p>
          <div className="actions">
            <Button tone="primary" keys={RESUME_HOTKEY} onClick={() => send({ type: 'resume' })}>
              Go on
            </Button>
          </div>
        </Card>
      );
  }
}

export function AgentPrompt({ id, prompt }: AgentAsk) {
  const onAnswer = (yes: boolean) => tell('agents:answer', { id, yes });
  if (prompt.kind === 'allow') return <AllowAgents onAnswer={onAnswer} />;
  return (
    <Confirm prompt={{ ...prompt, reason: `${prompt.reason} Another program asks for it.` }} onAnswer={onAnswer} />
  );
}

function AllowAgents({ onAnswer }: { onAnswer(yes: boolean): void }) {
  const answer = (yes: boolean) => () => onAnswer(yes);
  useAnswerKeys({ 'Mod+Enter': answer(true) });
  return (
    <Card icon={Bot} title="Let other programs use Farthing?">
      <p className="quiet">
        The <code>farthing</code> command or an MCP client wants to see and work your desktop with this app’s
        permissions. Its runs will show here, and what cannot be undone still waits for you. You can change this in
        Settings.
      </p>
      <div className="actions">
        <Button onClick={answer(false)}>Don’t allow</Button>
        <Button tone="primary" keys="Mod+Enter" onClick={answer(true)}>
          Allow
        </Button>
      </div>
    </Card>
  );
}
