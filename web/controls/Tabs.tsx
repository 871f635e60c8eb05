// A row of tabs that the arrow keys move through.

import './controls.css';

interface Props<Name extends string> {
  label: string;
  /** The id of the panel that shows the chosen tab. */
  panel: string;
  tabs: readonly { name: Name; title: string }[];
  chosen: Name;
  onChoose(name: Name): void;
}

export function Tabs<Name extends string>({ label, panel, tabs, chosen, onChoose }: Props<Name>) {
  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const distance = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // After a click, the arrows are more likely meant for the trace.
    if (!distance || event.currentTarget.dataset.clicked) return;
    event.preventDefault();
    const at =
      (tabs.findIndex(({ name }) => name === chosen) + distance + tabs.length) % tabs.length;
    onChoose(tabs[at]?.name ?? chosen);
    (event.currentTarget.children[at] as HTMLElement).focus();
  }
  return (
    <div
      class="tabs"
      role="tablist"
      aria-label={label}
      onKeyDown={onKeyDown}
      onClick={({ currentTarget, detail }) => {
        if (detail > 0) currentTarget.dataset.clicked = 'yes';
      }}
      onFocusOut={({ currentTarget }) => delete currentTarget.dataset.clicked}
    >
      {tabs.map(({ name, title }) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === chosen}
          aria-controls={panel}
          tabIndex={name === chosen ? 0 : -1}
          onClick={() => onChoose(name)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
