// The frame of every modal dialog.

import './dialogs.css';
import { X } from 'lucide';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../controls/Icon';
import { openDialog } from '../state/screen';

interface Props {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, wide = false, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    const opener = document.activeElement as HTMLElement | null;
    dialog?.showModal();
    return () => {
      dialog?.close();
      opener?.focus();
    };
  }, []);
  const close = () => openDialog(undefined);
  return (
    <dialog
      ref={element}
      class={wide ? 'dialog wide' : 'dialog'}
      aria-label={title}
      onCancel={close}
      onPointerDown={({ target }) => target === element.current && close()}
    >
      <div class="dialog-title row">
        <h2 class="grow">{title}</h2>
        <IconButton shape={X} label="Close" onClick={close} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="dialog-body" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
