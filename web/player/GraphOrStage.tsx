// The picture of a JSON spec: its state diagram or the Stage, as the user chooses.

import { useSignal } from '@preact/signals';
import { StateDiagram } from '../graph/GraphView';
import { Stage } from '../stage/Stage';
import type { TraceViewProps } from '../views';

/** A larger machine is easier to follow by its fields than by its states. */
const MAX_DIAGRAM_STATES = 60;

const PICTURES = { Diagram: StateDiagram, Fields: Stage };
const NAMES = ['Diagram', 'Fields'] as const;

export function GraphOrStage(view: TraceViewProps) {
  const chosen = useSignal<keyof typeof PICTURES>();
  const isSmall = view.sample?.complete && view.sample.nodes.length <= MAX_DIAGRAM_STATES;
  const shown = chosen.value ?? (isSmall ? 'Diagram' : 'Fields');
  const Picture = PICTURES[shown];
  return (
    <div class="graph">
      <fieldset class="graph-tools graph-modes" aria-label="Kind of picture">
        {NAMES.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === shown}
            onClick={() => {
              chosen.value = name;
            }}
          >
            {name}
          </button>
        ))}
      </fieldset>
      <div class="machine-picture">
        <Picture {...view} />
      </div>
    </div>
  );
}
