// The JSON that the engine prints. docs/reference/command-line.md says which command prints what.
// A JSON spec's results have these shapes under `--itf-values`; without it, see MachineResult.

/**
 * A value in ITF's encoding, with members in canonical order. A variant is `{ tag, value }`, and a
 * record of just those two fields is `{ value, tag }`. A TLA+ model value is a variant with no payload.
 */
export type ItfValue =
  | boolean
  | string
  | ItfValue[]
  | { '#bigint': string }
  | { '#tup': ItfValue[] }
  | { '#set': ItfValue[] }
  | { '#map': [ItfValue, ItfValue][] }
  | { '#unserializable': string }
  | { [field: string]: ItfValue };

/** Values by name: the variables of a state, or the arguments or picks of a step. */
export type Bindings = Record<string, ItfValue>;

/** Lines and columns count from 1, columns in code points. The end is exclusive. */
export interface Place {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** A flag's text has a place too, in a file named after the flag, such as `<--invariant>`. */
export interface Diagnostic extends Partial<Place> {
  code: string;
  message: string;
  hint?: string;
  /** The path to supply, when an import names a file that could not be read. */
  missing_file?: string;
}

export type Type = { alias?: string } & (
  | { kind: 'bool' | 'int' | 'str' | 'opaque' | 'any' }
  | { kind: 'set' | 'list'; element: Type }
  | { kind: 'map'; key: Type; value: Type }
  | { kind: 'tuple'; items: Type[] }
  | { kind: 'record' | 'sum'; fields: { name: string; type: Type }[] }
);

export interface Variable {
  name: string;
  /** The shortest tail of `name` that no other variable has, if that is not all of it. */
  short_name?: string;
  /** How an expression in a flag names it, if it can, and not by `name`. */
  spelling?: string;
  type: Type;
  /** The `///` comment, without the slashes. */
  doc: string;
  place: Place;
}

/**
 * A part of the state: a variable's name, then one key for each level. A key is a field name,
 * a map key, an index from 0 into a list or tuple, a set's member, or a variant's tag.
 */
export type ValuePath = [string, ...ItfValue[]];

export interface ActionCall {
  name: string;
  args: Bindings;
  doc: string;
  /** The whole definition. */
  place: Place;
}

export interface Step {
  /** The action that best names the step; null for an initial state. */
  label: string | null;
  args?: Bindings;
  picks?: Bindings;
  state: Bindings;
  /** What a TLA+ configuration's ALIAS makes of the state. */
  alias?: Bindings;
  /** The definition of that action. */
  place?: Place;
  /** With `--explain`: every named action that the step entered, in order. */
  calls?: ActionCall[];
  /** With `--explain`: the types of the arguments and picks. */
  types?: Record<string, Type>;
  /** With `--explain`. A set's member is read when it is found, picked or kept by a filter. */
  reads?: ValuePath[];
  /** With `--explain`: what was assigned, changed or not, and where a copied value came from. */
  writes?: { path: ValuePath; from?: ValuePath; place: Place }[];
}

/** One formula on the way from a property down to the facts that decide it. */
export interface Reason {
  text: string;
  place: Place;
  value: boolean;
  /** The quantified names and parameters that this formula fixes for its `because`. */
  bindings: Bindings;
  because: Reason[];
  /** On a leaf: the operands that depend on the state, with their values. */
  facts: { text: string; place: Place; value: ItfValue; path?: ValuePath }[];
  /** On a leaf: every part of the state that it read. */
  reads: ValuePath[];
}

export interface Why {
  sentence: string;
  reason: Reason;
}

export interface PropertyResult {
  /** Its own verdict. One that `holds` is UNDETERMINED if an order or an assumption is in doubt. */
  verdict?: Verdict;
  holds: boolean | null;
  counterexample?: Step[];
  why?: Why;
}

/** A behaviour that goes on for ever: the last state of its trace leads back to the one at `loop`. */
export interface Lasso {
  loop: number;
  /** The step that leads back; null when the behaviour only stutters in its last state. */
  closing_step: Step | null;
  /** What happens, or never does. */
  sentence: string;
  /** If the loop stutters or starves an enabled action: which, and the fairness that rules it out. */
  advice?: string;
}

/** How a finite run breaks a TLA+ property. */
export interface BrokenPart {
  broken: 'initially' | 'always' | 'step';
  sentence: string;
}

export type TemporalResult = {
  holds: boolean | null;
  verdict?: Verdict;
  /** It holds only because no behaviour meets its fairness conditions. */
  vacuous?: true;
  /** It has no `loop` if a finite run breaks the property, as it can one of TLA+'s `[][A]_v`. */
  counterexample?: Step[];
  why?: Why;
  broken?: BrokenPart['broken'];
  /** The loop leads back to a state that only has the same VIEW. */
  loops_in_view?: true;
} & Partial<Lasso>;

export type Verdict = 'PROVED' | 'REFUTED' | 'UNDETERMINED';

export type Stop =
  | 'exhausted'
  | 'violation'
  | 'settled'
  | 'induction'
  | 'not-inductive'
  | 'solver'
  | 'sampled'
  | 'max-steps'
  | 'max-states'
  | 'max-memory'
  | 'timeout'
  | 'cancelled'
  | 'paused'
  | 'state-constraint'
  | 'too-large'
  | 'unsupported'
  | 'error'
  | 'order'
  | 'assumption'
  | 'vacuous'
  | 'view'
  | 'symmetry'
  | 'side-effects'
  | 'stale-translation';

export type Order = 'least' | 'greatest' | 'written';

/** Why a command gave no pass. `stop` is the first of `stops`. */
export interface Stopped {
  incomplete_reason: string;
  stop: Stop;
  stops: Stop[];
}

export interface Warnings {
  warnings: string[];
  /** The same warnings, with their codes and places. */
  warning_details: Diagnostic[];
}

/** What was checked. */
export interface Subject {
  main: string;
  constants: Bindings;
  /** What `--order` fixed. */
  order: Order | null;
  variables: Variable[];
  /** Of TLA+: each variable's type is `any`, and a function is a list, a record or a map by its keys. */
  untyped?: true;
}

/** A step, or a state, from which the hypothesis of an induction does not carry on. */
export interface FailedInduction {
  fails: 'step' | 'implication' | 'no-error';
  hypothesis: string;
  perhaps_unreachable: true;
  /** It starts in any state that satisfies the hypothesis, so it is no run of the spec. */
  trace: Step[];
  /** What is false in its last state. For `no-error`, there are `errors` instead. */
  property?: string;
  why?: Why;
  errors?: Diagnostic[];
}

export interface CheckResult extends Warnings, Subject {
  ok: true;
  verdict: Verdict;
  exit_code: number;
  /** `run` simulates. Its traces need not be shortest, and it counts no states. */
  engine: 'explicit' | 'symbolic' | 'simulation';
  /** Why that engine, unless `--engine` chose it. */
  engine_reason?: string;
  /** For a simulation: its seed, and how many runs and steps it made. */
  seed?: string;
  samples?: number;
  steps?: number;
  exhaustive: boolean;
  incomplete_reason: string | null;
  stop: Stop;
  /** `stop`, and then every other reason why the verdict is UNDETERMINED. */
  stops: Stop[];
  /** After a limit: the variables that seem to grow without bound. */
  growing: string[];
  bound: number | null;
  /** Null from the symbolic engine, which lists no states. */
  reachable_states: number | null;
  depth: number | null;
  deadlocks: number | null;
  /** From the symbolic engine: the depth that it was to search. `bound` is the depth it covered. */
  max_steps?: number;
  /** How many states in a row a proof by induction assumed. */
  induction_depth?: number;
  induction?: FailedInduction;
  /** The sets that `--symmetry` named. */
  symmetry?: string[];
  /** With `--explain`: the sets that `--symmetry` would accept. */
  symmetric_sets?: string[];
  invariants: Record<string, PropertyResult>;
  /** `samples` is how many runs of a simulation reached it. */
  observations?: Record<
    string,
    { reached: boolean | null; verdict?: Verdict; trace?: Step[]; samples?: number }
  >;
  temporal?: Record<string, TemporalResult>;
  /** With `--goal`: a counterexample ends in a state from which the goal is out of reach. */
  liveness?: PropertyResult;
  deadlock?: PropertyResult;
  /** A TLA+ configuration's POSTCONDITIONs. */
  postconditions?: Record<string, Pick<PropertyResult, 'holds' | 'verdict'>>;
  /** How many states the steps gave, counting each repeat. */
  generated_states?: number;
  /** Both, if the search was made again with CHOOSE taking the other end. */
  orders_tried?: Order[];
  /** With the stop `order`: what that second search found. */
  other_order?: Partial<Pick<CheckResult, 'invariants' | 'temporal' | 'deadlock'>>;
  /** How many transitions each action made. */
  actions?: { name: string; fired: number; place: Place }[];
  /** With `--explain`: how many states lie at each depth. */
  levels?: number[];
}

/** A JSON spec's value. `JSON.parse` rounds an integer beyond 2^53. */
export type PlainValue = number | string | boolean | null;

export interface MachineStep extends Omit<Step, 'state'> {
  state: Record<string, PlainValue>;
}

export interface MachineProperty extends Omit<PropertyResult, 'counterexample'> {
  counterexample: MachineStep[] | null;
  /** Why `holds` is null. */
  reason?: string;
}

/** What `check` prints for a JSON spec: minicheck's fields, and plain values in every `state`. */
export interface MachineResult
  extends Omit<CheckResult, 'invariants' | 'liveness' | 'deadlock' | 'observations' | 'temporal'> {
  invariants: Record<string, MachineProperty>;
  liveness?: MachineProperty & {
    reachable_states?: number;
    goal_states?: number;
    note?: string;
    incomplete_reason?: string;
  };
  deadlock?: MachineProperty;
  observations?: Record<
    string,
    { reached: boolean | null; verdict?: Verdict; trace?: MachineStep[] }
  >;
  temporal?: Record<
    string,
    MachineProperty & Partial<Omit<Lasso, 'closing_step'>> & { closing_step?: MachineStep | null }
  >;
}

/** `check` with several files. The verdict and the exit code are the worst of theirs. */
export interface CombinedResult {
  /** False if the worst is BAD_SPEC or INTERNAL_ERROR. */
  ok: boolean;
  verdict: Verdict | Failure['verdict'];
  exit_code: number;
  results: ({ file: string } & (CheckResult | MachineResult | Failure))[];
}

/** `check --sweep`. The verdict and the exit code are the worst of its results. */
export interface SweepResult<Item = SweptResult> extends Omit<CombinedResult, 'results'> {
  file: string;
  sweep: Item[];
}

/** `swept` has each constant's value, as an expression. */
export type SweptResult<Checked = CheckResult | MachineResult> = (Checked | Failure) & {
  swept: Record<string, string>;
  seconds: number;
};

/** One of the checks of a statewalk.json. Its paths start from the working folder. */
export interface NamedCheck {
  name: string;
  file: string;
  /** Of its name, in the statewalk.json. */
  line: number;
  /** Its other keys, as words for `check`. */
  flags: string[];
  expect: Verdict | 'BAD_SPEC';
}

/** `check --list`. */
export interface ProjectList {
  ok: true;
  names: string[];
  checks: NamedCheck[];
}

/** `check` of a statewalk.json. Only `as_expected` says whether it is a pass. */
export interface ProjectResult<Checked = CheckResult | MachineResult> {
  ok: true;
  as_expected: boolean;
  exit_code: number;
  checks: (NamedCheck & {
    verdict: Verdict | Failure['verdict'];
    as_expected: boolean;
    seconds: number;
    result: Checked | Failure | SweepResult<SweptResult<Checked>>;
  })[];
}

export interface ConvertResult extends Warnings {
  ok: true;
  /** The Quint module's name, and its text. */
  name: string;
  text: string;
  /** The flags that give the JSON spec's verdict, keyed as in a share link. */
  options: { goal?: string; 'state-constraints'?: string[] };
}

/** A command that ended without its answer. `trace` reaches a run-time error. */
export interface Failure extends Partial<Warnings>, Partial<Subject>, Partial<Stopped> {
  ok: false;
  verdict: 'BAD_SPEC' | 'UNDETERMINED' | 'INTERNAL_ERROR';
  exit_code: number;
  error: string;
  errors: Diagnostic[];
  /** From `validate`. */
  valid?: false;
  trace?: Step[];
}

/** What a TLA+ configuration names. */
export interface ConfigOutline {
  file: string;
  specification: string | null;
  init: string | null;
  next: string | null;
  invariants: string[];
  properties: string[];
  constraints: string[];
  action_constraints: string[];
  checks_deadlock: boolean;
}

export interface ModuleOutline {
  name: string;
  /** Only in TLA+, where it is null for a module that has no configuration. */
  config?: ConfigOutline | null;
  /** `value` is the source text that an instance, or a TLA+ configuration, gives the constant. */
  constants: { name: string; type: string; value: string | null; arity?: number }[];
  /** Parameterless actions, which may serve as `--init` or `--step`. */
  actions: string[];
  /** Those of them whose names suggest that they are meant for `--init` and `--step`. */
  init?: string;
  step?: string;
  /** Parameterless `temporal` definitions. */
  temporal: string[];
  /** In TLA+: those of them that can serve as a SPECIFICATION. */
  specifications?: string[];
  /** The definitions that `test` runs, by the names that it gives them. */
  tests: { name: string; place: Place }[];
  /** Parameterless Boolean definitions over the state. */
  predicates: {
    name: string;
    kind: 'invariant' | 'observation' | 'val';
    /** On a `val` that reads the state, and that nothing uses but tests and `always(name)`. */
    unused?: true;
    /** On another module's: the actions that mention none of the variables that it reads. */
    apart_from?: string[];
    /** On a JSON spec's invariant: its name in the Quint module that `convert` writes. */
    identifier?: string;
  }[];
}

export interface ValidateResult extends Warnings {
  ok: true;
  valid: true;
  /** With `--outline`: the entry file's modules, and the one `check` takes without `--main`. */
  outline?: { main: string | null; modules: ModuleOutline[] };
}

/** If the value depends on an order, it is the one for the least member first, and exits with 3. */
export interface EvalResult extends Partial<Stopped> {
  ok: true;
  order: Order | null;
  verdict?: 'UNDETERMINED';
  exit_code?: number;
  /** With `--trace`, the value in its last state. */
  value: ItfValue;
  /** With `--trace`: the outcome in each of its states. */
  values?: ({ value: ItfValue } | { error: string })[];
}

/** An action that cannot be taken, with the guard that is false. */
export interface BlockedMove {
  label: string;
  args: Bindings;
  picks: Bindings;
  why: Why;
}

export type Call = Omit<BlockedMove, 'why'>;

/** A variable that a step would give another value than a log has. */
export interface Difference {
  variable: string;
  logged: ItfValue;
  value: ItfValue;
  sentence: string;
}

export interface ReplayResult extends Warnings, Subject {
  ok: true;
  exit_code: number;
  /** Null when a pick from a set too large to list leaves it undecided. */
  valid: boolean | null;
  /** The steps that did replay, labelled afresh. */
  trace: Step[];
  /** Unless valid: the first state that does not follow, and why. */
  index?: number;
  reason?: string;
  /** The line of the file on which that state starts, counting from 1. */
  line?: number;
  blocked?: BlockedMove;
  /** For a log: the step of its action that comes nearest to that line, if one is enabled. */
  nearest?: Call & { sentence?: string; differences: Difference[] };
  /** For a log: a step that leads to that line's state, though not as the line says. */
  fits_state?: Call;
  /** If `valid` is null: why. */
  stop?: Stop;
  stops?: Stop[];
  /** If the trace is a lasso: the state at which its loop begins. */
  loop?: number;
  /** The selected invariants, in the last state of `trace`. */
  invariants: Record<string, { holds_in_last_state: boolean; why?: Why }>;
  /**
   * With `--loop`: for each selected temporal property, the lasso if that breaks it, else null. In
   * TLA+, the run up to the state at `index` may break one with no loop.
   */
  temporal?: Record<string, Lasso | (BrokenPart & { index: number }) | null>;
  /** Whether the last state of `trace` has no successor. */
  deadlocked: boolean | null;
}

/** A test's states have only the variables that it has assigned. */
export interface TestResult extends Warnings, Subject, Partial<Stopped> {
  ok: true;
  exit_code: number;
  passed: string[];
  failed: string[];
  /** `--seed` with this `seed` repeats the failure at once. */
  failures: Record<string, { error: string; errors: Diagnostic[]; seed: string; trace: Step[] }>;
  /** Tests that a limit cut short, or that pass in some orders only, with the reason. */
  undetermined: Record<string, string>;
  /** With `--explain`: the last sample of each test that passed. */
  traces?: Record<string, Step[]>;
}

export interface MovesResult extends Subject {
  ok: true;
  enabled: Step[];
  blocked: BlockedMove[];
  /** Whether either list was cut at its limit. */
  truncated: boolean;
}

export interface GraphNode {
  /** Left out with `--project`. */
  state?: Bindings;
  /** With `--project`: the expression's value in this state. */
  projection?: ItfValue;
  /** The distance from an initial state, through the states of this graph. */
  depth: number;
  /** Whether all of its successors are in the graph. */
  expanded: boolean;
  /** The selected invariants that are false here. */
  violates: string[];
}

export interface GraphResult extends Subject {
  ok: true;
  /** Whether these are all the reachable states. */
  complete: boolean;
  nodes: GraphNode[];
  edges: { from: number; to: number; label: string; args?: Bindings; picks?: Bindings }[];
  /** With `--trace`: the node of each of its states. */
  trace_nodes?: number[];
}

export interface SymbolDefinition {
  name: string;
  /** `module`, `type`, `constructor`, `const`, `var`, `parameter`, or a qualifier like `pure def`. */
  kind: string;
  /** Empty when errors kept the type from being inferred. */
  type: string;
  doc: string;
  /** The name where it is defined. */
  place: Place;
  /** Where the name can be used without importing it. */
  scope: Place;
}

export interface SymbolsResult {
  ok: true;
  definitions: SymbolDefinition[];
  /** `place` covers the name without its qualifiers; `definition` indexes `definitions`. */
  references: { place: Place; definition: number }[];
  /** For each module, the names that its imports bring in. */
  imports: { scope: Place; names: { name: string; definition: number }[] }[];
  builtins: { name: string; type: string; doc: string }[];
}
