// The state graph: whole when it is small, and otherwise as dots, a neighbourhood or a projection.

import './graph.css';
import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { GraphResult, Step } from '../../wasm/results';
import { Prompt } from '../controls/Fields';
import { useTask } from '../controls/hooks';
import { engine } from '../engine/client';
import type { GraphRequest } from '../engine/commands';
import { report } from '../model/checking';
import { showPath } from '../model/exploring';
import { traceProject } from '../model/player';
import { sampleIsPending } from '../model/sample';
import { witnessPaths } from '../trace/reasons';
import { formatCount, formatValue, plural, shortNames } from '../values/format';
import type { TraceViewProps } from '../views';
import { DiagramView } from './DiagramView';
import { DotsView } from './DotsView';
import { MAX_DIAGRAM_NODES, projectedDiagram, stateDiagram } from './diagram';
import { locate, shortestRun } from './paths';

const MAX_DOTS = 5000;
const MAX_PROJECTED_STATES = 20_000;
const NEIGHBOURS = 24;

/** The neighbourhood of a longer trace is drawn for one stretch of it at a time. */
const STRETCH_STEPS = 40;

type Mode = 'dots' | 'nearby' | 'projection' | 'depths';

function useGraph(request: GraphRequest | undefined, inputs: unknown[]) {
  const project = traceProject.value;
  return useTask(
    async (abort) => project && request && engine.graph(project, request, { signal: abort }),
    [project, ...inputs],
  );
}

function Waiting({ answer }: { answer: ReturnType<typeof useGraph> }) {
  const problem = answer?.ok === false && (answer.errors[0]?.message ?? answer.error);
  return <p class="placeholder">{problem || 'Listing states…'}</p>;
}

function Figure({ note, children }: { note: string; children: ComponentChildren }) {
  return (
    <figure class="graph-figure">
      <div class="graph-picture">{children}</div>
      <figcaption>{note}</figcaption>
    </figure>
  );
}

/** A state of the trace is a step to go to; any other has a shortest run of its own. */
function useRoute(graph: GraphResult, { steps, onSeek }: TraceViewProps) {
  const route = useMemo(() => locate(graph, steps), [graph, steps]);
  const onPick = (node: number) => {
    if (route.includes(node)) onSeek(route.indexOf(node));
    else void showPath(shortestRun(graph, node));
  };
  return { route, onPick };
}

function States({ graph, ...view }: TraceViewProps & { graph: GraphResult }) {
  const diagram = useMemo(() => stateDiagram(graph, shortNames(graph.variables)), [graph]);
  const count = plural(graph.nodes.length, 'state');
  const note = graph.complete
    ? `All ${count}. Choose one to see the shortest run to it.`
    : `This run and its neighbours: ${count}. Dashed ones have further successors.`;
  return (
    <Figure note={note}>
      <DiagramView {...view} {...useRoute(graph, view)} diagram={diagram} />
    </Figure>
  );
}

function Nearby(view: TraceViewProps) {
  const end = (Math.floor(view.cursor.index / STRETCH_STEPS) + 1) * STRETCH_STEPS;
  const around: Step[] = view.steps.slice(0, end);
  const answer = useGraph({ maxNodes: around.length + NEIGHBOURS, around }, [view.steps, end]);
  if (!answer?.ok) return <Waiting answer={answer} />;
  if (answer.nodes.length <= MAX_DIAGRAM_NODES) return <States {...view} graph={answer} />;
  return <Dots {...view} graph={answer} />;
}

function Dots({ graph, ...view }: TraceViewProps & { graph: GraphResult }) {
  const nameOf = shortNames(graph.variables);
  const count = plural(graph.nodes.length, 'state');
  const peek = (node: number) =>
    Object.entries(graph.nodes[node]?.state ?? {}).map(([name, value]) => (
      <code key={name}>
        {nameOf(name)} {formatValue(value, { plain: true, limit: 90 })}
      </code>
    ));
  return (
    <Figure
      note={`${graph.complete ? `All ${count}` : count}, by depth. Red squares break an invariant. Click a state for the shortest run to it.`}
    >
      <DotsView graph={graph} {...useRoute(graph, view)} index={view.cursor.index} peek={peek} />
    </Figure>
  );
}

function AllDots(view: TraceViewProps) {
  const whole = view.sample?.complete ? view.sample : undefined;
  const request = whole ? undefined : { maxNodes: MAX_DOTS, around: view.steps };
  const answer = useGraph(request, [whole ?? view.steps]) ?? whole;
  return answer?.ok ? <Dots {...view} graph={answer} /> : <Waiting answer={answer} />;
}

function defaultProjection({ subject, violation }: TraceViewProps): string {
  const nameOf = shortNames(subject.variables);
  const read = [...new Set(witnessPaths(violation?.why).map(([variable]) => nameOf(variable)))];
  if (read.length > 1) return `(${read.join(', ')})`;
  return read[0] ?? nameOf(subject.variables[0]?.name ?? 'true');
}

function ProjectedStates({ graph, ...view }: TraceViewProps & { graph: GraphResult }) {
  const diagram = useMemo(() => projectedDiagram(graph), [graph]);
  const route = useMemo(
    () => (graph.trace_nodes ?? []).map((node) => diagram.boxOf[node]),
    [diagram],
  );
  const count = plural(graph.nodes.length, 'state');
  if (diagram.boxes.length > MAX_DIAGRAM_NODES) {
    const values = formatCount(diagram.boxes.length);
    return (
      <p class="placeholder">That takes {values} values: too many to draw. Try a coarser one.</p>
    );
  }
  return (
    <Figure
      note={`${graph.complete ? `All ${count}` : count}, grouped by value. A path here may not be a real run.`}
    >
      <DiagramView
        {...view}
        diagram={diagram}
        route={route}
        onPick={(box) => route.includes(box) && view.onSeek(route.indexOf(box))}
      />
    </Figure>
  );
}

function Projection(view: TraceViewProps) {
  const projection = useSignal(defaultProjection(view));
  const request = {
    maxNodes: MAX_PROJECTED_STATES,
    around: view.steps,
    projection: projection.value,
  };
  const answer = useGraph(request, [view.steps, projection.value]);
  return (
    <>
      <div class="graph-tools">
        <Prompt
          label="Expression to group the states by"
          placeholder="Group states by an expression"
          submit="Project"
          initial={projection.value}
          keep
          onSubmit={(text) => {
            projection.value = text;
          }}
        />
      </div>
      {answer?.ok ? <ProjectedStates {...view} graph={answer} /> : <Waiting answer={answer} />}
    </>
  );
}

const MAX_BARS = 200;

function Depths({ levels }: { levels: number[] }) {
  const span = Math.ceil(levels.length / MAX_BARS);
  const bars = Array.from({ length: Math.ceil(levels.length / span) }, (_, bar) =>
    levels.slice(bar * span, (bar + 1) * span).reduce((most, count) => Math.max(most, count), 0),
  );
  const widest = Math.max(...bars);
  const note = `States at each depth from 0 to ${formatCount(levels.length - 1)}. The widest level has ${formatCount(widest)}.`;
  return (
    <Figure note={note}>
      <div class="graph-levels" role="img" aria-label={note}>
        {bars.map((count, bar) => (
          <span
            key={bar}
            title={`Depth ${bar * span}: ${plural(count, 'state')}`}
            style={{ height: `${(100 * count) / widest}%` }}
          />
        ))}
      </div>
    </Figure>
  );
}

const MODE_TITLES: Record<Mode, string> = {
  nearby: 'Near this run',
  dots: 'Overview',
  projection: 'Projection',
  depths: 'Depths',
};

export function GraphView(view: TraceViewProps) {
  const chosen = useSignal<Mode>();
  const { sample } = view;
  if (sampleIsPending.value && !sample) return <Waiting answer={undefined} />;
  if (sample?.complete && sample.nodes.length <= MAX_DIAGRAM_NODES) {
    return (
      <div class="graph">
        <States {...view} graph={sample} />
      </div>
    );
  }
  const result = report.value?.result.ok ? report.value.result : undefined;
  const fitsAsDots =
    sample?.complete || (result?.exhaustive && result.reachable_states <= MAX_DOTS);
  const mode = chosen.value ?? (fitsAsDots ? 'dots' : 'nearby');
  return (
    <div class="graph">
      <fieldset class="graph-tools graph-modes" aria-label="Kind of graph">
        {(Object.keys(MODE_TITLES) as Mode[]).map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === mode}
            disabled={name === 'depths' && !result?.levels?.length}
            onClick={() => {
              chosen.value = name;
            }}
          >
            {MODE_TITLES[name]}
          </button>
        ))}
      </fieldset>
      {mode === 'nearby' && <Nearby {...view} />}
      {mode === 'dots' && <AllDots {...view} />}
      {mode === 'projection' && <Projection {...view} />}
      {mode === 'depths' && result?.levels?.length ? <Depths levels={result.levels} /> : null}
    </div>
  );
}
