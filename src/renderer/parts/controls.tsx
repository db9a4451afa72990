import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, useId } from 'react';
import { keyLabel } from '../../core/plan/for-people.ts';
import { useApp } from '../store.ts';

interface ButtonProps extends ComponentProps<'button'> {
  tone?: 'primary' | 'danger' | 'link';
  /** The key that also presses it. */
  keys?: string;
}

export function Button({ tone, keys, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${tone ?? ''}`} {...rest}>
      {children}
      {keys && <Keys keys={keys} />}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: ComponentProps<'button'> & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...rest}>
      <Icon size={15} />
    </button>
  );
}

export function Keys({ keys }: { keys: string }) {
  const platform = useApp((state) => state.platform);
  return <kbd>{keyLabel(keys, platform)}</kbd>;
}

interface SegmentsProps<T> {
  label: string;
  value: T;
  options: readonly { value: T; label: string; hint?: string }[];
  onChange(value: T): void;
}

export function Segments<T extends string>({ label, value, options, onChange }: SegmentsProps<T>) {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value} title={option.hint}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  );
}

export function Spinner() {
  return <span className="spinner" aria-hidden="true" />;
}
