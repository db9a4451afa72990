import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import { messageOf } from '../../../core/errors.ts';
import { isComposing } from '../../keyboard.ts';

export function Group({ title, note, children }: { title: string; note?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {note && <p className="quiet small note">{note}</p>}
      <div className="group">{children}</div>
    </section>
  );
}

export function Row({ label, hint, children }: { label: string; hint?: ReactNode; children?: ReactNode }) {
  return (
    <div className="setting">
      <div className="grow">
        {label}
        {hint && <p className="quiet small">{hint}</p>}
      </div>
      {children}
    </div>
  );
}

interface ToggleProps {
  label: string;
  hint?: string;
  on: boolean;
  onChange(on: boolean): void;
}

export function ToggleRow({ label, hint, on, onChange }: ToggleProps) {
  return (
    <Row label={label} hint={hint}>
      <input
        type="checkbox"
        className="switch"
        aria-label={label}
        checked={on}
        onChange={(event) => onChange(event.target.checked)}
      />
    </Row>
  );
}

interface EntryProps extends ComponentProps<'input'> {
  label: string;
  value: string;
  save(text: string): Promise<unknown>;
}

/** A field that saves on Enter or on leaving it. Text that is refused stays, with the reason under it. */
export function Entry({ label, value, save, ...rest }: EntryProps) {
  const [edited, setEdited] = useState<string | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  async function commit() {
    try {
      if (edited !== null && edited !== value) await save(edited.trim());
      setEdited((now) => (now === edited ? null : now));
      setProblem(null);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }
  return (
    <div className="entry">
      <input
        className="field"
        aria-label={label}
        aria-invalid={problem !== null}
        spellCheck={false}
        value={edited ?? value}
        onChange={(event) => setEdited(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && !isComposing(event.nativeEvent)) void commit();
        }}
        {...rest}
      />
      {problem && (
        <p className="bad small" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
