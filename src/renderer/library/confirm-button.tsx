import { type ReactNode, useId, useRef } from 'react';
import { Button } from '../parts/controls.tsx';

interface Props {
  question: string;
  detail: string;
  onConfirm(): void;
  children: ReactNode;
}

/** A button that deletes something for good, and so asks first. */
export function ConfirmButton({ question, detail, onConfirm, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  return (
    <>
      <Button onClick={() => dialog.current?.showModal()}>{children}</Button>
      <dialog ref={dialog} aria-labelledby={id}>
        <h2 id={id}>{question}</h2>
        <p className="quiet">{detail}</p>
        <div className="row">
          <Button onClick={() => dialog.current?.close()}>Cancel</Button>
          <Button
            tone="danger"
            onClick={() => {
              dialog.current?.close();
              onConfirm();
            }}
          >
            Delete
          </Button>
        </div>
      </dialog>
    </>
  );
}
