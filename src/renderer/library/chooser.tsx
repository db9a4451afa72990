import { type KeyboardEvent, type ReactNode, useEffect, useId } from 'react';

interface Props<T> {
  label: string;
  className: string;
  rows: T[];
  selected: number;
  onSelect(index: number): void;
  children(row: T, index: number): ReactNode;
}

/** A list with one selected row: a single tab stop, worked by the arrow keys. */
export function Chooser<T>({ label, className, rows, selected, onSelect, children }: Props<T>) {
  const id = useId();
  useEffect(() => {
    document.getElementById(`${id}-${selected}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, selected]);

  function onKeyDown(event: KeyboardEvent) {
    const to = { ArrowDown: selected + 1, ArrowUp: selected - 1, Home: 0, End: rows.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (to >= 0 && to < rows.length) onSelect(to);
  }

  return (
    <div
      className={`chooser ${className}`}
      role="listbox"
      aria-label={label}
      aria-activedescendant={selected >= 0 ? `${id}-${selected}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {[...rows.entries()].map(([index, row]) => (
        // biome-ignore lint/a11y/useFocusableInteractive: the list holds the focus, and names its active row
        <div
          key={index}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === selected}
          onMouseDown={() => onSelect(index)}
        >
          {children(row, index)}
        </div>
      ))}
    </div>
  );
}
