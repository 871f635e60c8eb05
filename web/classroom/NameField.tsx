// The student's name, which the browser remembers for the next form.

import type { Signal } from '@preact/signals';
import { rememberName } from './storage';

export function NameField({ typed, readOnly }: { typed: Signal<string>; readOnly?: boolean }) {
  return (
    <label class="field">
      Your name
      <input
        type="text"
        autocomplete="name"
        maxLength={200}
        readOnly={readOnly}
        value={typed.value}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
          rememberName(currentTarget.value);
        }}
      />
    </label>
  );
}
