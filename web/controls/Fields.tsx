// Text fields that hand over their text when the user has finished.

import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

const CODE = { spellcheck: false, autocomplete: 'off', autocapitalize: 'off' } as const;

interface SettingProps {
  label: string;
  value: string;
  placeholder?: string;
  numeric?: boolean;
  onCommit(value: string): void;
}

/** A field whose text takes effect on Enter or on leaving it, not with every key. */
export function SettingField({ label, value, placeholder, numeric, onCommit }: SettingProps) {
  const typed = useSignal<string>();
  function commit() {
    const text = typed.value?.trim();
    typed.value = undefined;
    if (text !== undefined && text !== value) onCommit(text);
  }
  return (
    <input
      type="text"
      class="mono"
      {...CODE}
      inputMode={numeric ? 'numeric' : undefined}
      aria-label={label}
      placeholder={placeholder}
      value={typed.value ?? value}
      onInput={({ currentTarget }) => {
        typed.value = currentTarget.value;
      }}
      onChange={commit}
    />
  );
}

interface PromptProps {
  label: string;
  placeholder: string;
  submit: ComponentChildren;
  initial?: string;
  /** Leaves the text in the field after it is submitted. */
  keep?: boolean;
  focused?: boolean;
  onSubmit(text: string): void;
}

/** One line of Quint, or a name, and a button to send it. */
export function Prompt(props: PromptProps) {
  const { label, placeholder, submit, initial = '', keep, focused, onSubmit } = props;
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (focused) input.current?.focus();
  }, [focused]);
  const text = useSignal(initial);
  const sent = useRef('');
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        if (!text.value.trim()) return;
        sent.current = text.value;
        onSubmit(text.value.trim());
        if (!keep) text.value = '';
      }}
    >
      <input
        ref={input}
        type="text"
        class="mono grow"
        {...CODE}
        aria-label={label}
        placeholder={placeholder}
        value={text.value}
        onInput={({ currentTarget }) => {
          text.value = currentTarget.value;
        }}
        onKeyDown={({ key }) => {
          if (key === 'ArrowUp' && !text.value) text.value = sent.current;
        }}
      />
      <button type="submit">{submit}</button>
    </form>
  );
}
