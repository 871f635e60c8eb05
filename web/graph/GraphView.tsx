// The state graph: whole when it is small, and otherwise as dots, a neighbourhood or a projection.

import './graph.css';
import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { CheckResult, GraphResult } from '../../wasm/results';
import { formatCount, formatOf, plural, shortNames } from '../../wasm/shared/format';
import { Prompt } from '../controls/Fields';
import { useTask } from '../controls/hooks';
import { Thumbnail } from '../controls/Thumbnail';
import { engine } from '../engine/client';
import type { GraphRequest } from '../engine/commands';
import { thumbnailSvg } from '../stage/svg';
import { report } from '../state/checking';
import { showPath } from '../state/exploring';
import { planned } from '../state/picture';
import { traceProject } from '../state/player';
import { sampleIsPending } from '../state/sample';
import { dark } from '../state/screen';
import { locate, neighbourhood, shortestRun, withEdgesOfRun } from '../trace/graph';
import { witnessPaths } from '../trace/reasons';
import { affordableStates } from '../trace/trace';
import type { TraceViewProps } from '../views';
import { DiagramView } from './DiagramView';
import { DotsView } from './DotsView';
import { MAX_DIAGRAM_NODES, projectedDiagram, stateDiagram } from './diagram';

const MAX_STATES_FOR_ONE_MODE = 20;
const MAX_DOTS = 5000;
const MAX_PROJECTED_STATES = 20_000;
const NEARBY_STATES = 1000;
const NEIGHBOURS_EACH = 2;

/** A longer trace is drawn only as far as the cursor has come, rounded up to this. */
const STRETCH_STEPS = 40;
const MAX_DRAWN_STEPS = 2000;

type Mode = 'whole' | 'dots' | 'nearby' | 'projection' | 'depths';

function useGraph(request: GraphRequest | undefined, inputs: unknown[]) {
  const project = traceProject.value;
  return useTask(
    async (abort) => {
      const graph = project && request && (await engine.graph(project, request, { signal: abort }));
      return graph?.ok ? withEdgesOfRun(graph, request?.around ?? []) : graph;
    },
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
  const route = useMemo(() => locate(graph, steps.slice(0, MAX_DRAWN_STEPS)), [graph, steps]);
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
    : `This run and some neighbours. Dashed states have further successors.`;
  return (
    <Figure note={note}>
      <DiagramView {...view} {...useRoute(graph, view)} diagram={diagram} />
    </Figure>
  );
}

function Nearby(view: TraceViewProps) {
  const stretches = Math.floor(view.cursor.index / STRETCH_STEPS) + 1;
  const end = Math.min(MAX_DRAWN_STEPS, stretches * STRETCH_STEPS);
  const around = view.steps.slice(0, end);
  const answer = useGraph(
    { maxNodes: around.length + affordableStates(NEARBY_STATES, around), around },
    [view.steps, end],
  );
  // A run that has only just begun has room for more.
  const each = Math.max(NEIGHBOURS_EACH, Math.floor(12 / around.length));
  const graph = useMemo(() => (answer?.ok ? neighbourhood(answer, each) : undefined), [answer]);
  if (!graph) return <Waiting answer={answer} />;
  const View = graph.nodes.length <= MAX_DIAGRAM_NODES ? States : Dots;
  return <View {...view} graph={graph} />;
}

function Dots({ graph, ...view }: TraceViewProps & { graph: GraphResult }) {
  const count = plural(graph.nodes.length, 'state');
  const peek = (node: number) => {
    const state = graph.nodes[node]?.state;
    const theme = dark.value ? 'dark' : 'light';
    return planned.value && <Thumbnail svg={thumbnailSvg(planned.value, { state, theme })} />;
  };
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
  const request = whole
    ? undefined
    : {
        maxNodes: affordableStates(MAX_DOTS, view.steps),
        around: view.steps.slice(0, MAX_DRAWN_STEPS),
      };
  const answer = useGraph(request, [whole ?? view.steps]) ?? whole;
  return answer?.ok ? <Dots {...view} graph={answer} /> : <Waiting answer={answer} />;
}

function defaultProjection({ subject, violation }: TraceViewProps): string {
  const nameOf = (name: string) =>
    subject.variables.find((variable) => variable.name === name)?.spelling ?? name;
  const read = [...new Set(witnessPaths(violation?.why).map(([variable]) => nameOf(variable)))];
  if (read.length > 1) return formatOf(subject).tuple.join(read.join(', '));
  return read[0] ?? nameOf(subject.variables[0]?.name ?? formatOf(subject).true);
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
    around: view.steps.slice(0, MAX_DRAWN_STEPS),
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
  whole: 'Diagram',
  nearby: 'Near this run',
  dots: 'Overview',
  projection: 'Projection',
  depths: 'Depths',
};

/** The first is the default. */
function modesFor({ sample }: TraceViewProps, result: CheckResult | undefined): Mode[] {
  const size = sample?.complete
    ? sample.nodes.length
    : result?.exhaustive
      ? (result.reachable_states ?? Infinity)
      : Infinity;
  const others: Mode[] = result?.levels?.length ? ['projection', 'depths'] : ['projection'];
  if (sample?.complete && size <= MAX_STATES_FOR_ONE_MODE) return ['whole'];
  if (sample?.complete && size <= MAX_DIAGRAM_NODES) return ['whole', 'dots', ...others];
  return size <= MAX_DOTS ? ['dots', 'nearby', ...others] : ['nearby', 'dots', ...others];
}

/** The whole diagram if that is small, and otherwise the part of it near the run. */
export function StateDiagram(view: TraceViewProps) {
  const { sample } = view;
  const isWhole = sample?.complete && sample.nodes.length <= MAX_DIAGRAM_NODES;
  return isWhole ? <States {...view} graph={sample} /> : <Nearby {...view} />;
}

export function GraphView(view: TraceViewProps) {
  const chosen = useSignal<Mode>();
  const { sample } = view;
  if (sampleIsPending.value && !sample) return <Waiting answer={undefined} />;
  const result = report.value?.result.ok ? report.value.result : undefined;
  const modes = modesFor(view, result);
  const mode = modes.find((name) => name === chosen.value) ?? modes[0];
  return (
    <div class="graph">
      {modes.length > 1 && (
        <fieldset class="graph-tools graph-modes" aria-label="Kind of graph">
          {modes.map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === mode}
              onClick={() => {
                chosen.value = name;
              }}
            >
              {MODE_TITLES[name]}
            </button>
          ))}
        </fieldset>
      )}
      {mode === 'whole' && sample && <States {...view} graph={sample} />}
      {mode === 'nearby' && <Nearby {...view} />}
      {mode === 'dots' && <AllDots {...view} />}
      {mode === 'projection' && <Projection {...view} />}
      {mode === 'depths' && result?.levels && <Depths levels={result.levels} />}
    </div>
  );
}
