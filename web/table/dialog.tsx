import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** A button, and the dialog that it opens. */
export function Dialog({
  name,
  title = name,
  children,
}: {
  name: string;
  title?: string;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => dialog.current?.showModal(), [isOpen]);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {name}
      </button>
      {isOpen && (
        <dialog ref={dialog} class="panel" aria-label={name} onClose={() => setOpen(false)}>
          <form method="dialog">
            <h2>{title}</h2>
            <button type="submit">Close</button>
          </form>
          {children}
        </dialog>
      )}
    </>
  );
}
