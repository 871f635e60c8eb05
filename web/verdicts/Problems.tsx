// Errors and warnings, with their places and the controls that mend them.

import { CircleAlert, TriangleAlert } from 'lucide';
import type { Diagnostic, Failure, Place } from '../../wasm/results';
import { plural } from '../../wasm/shared/format';
import { baseName, pathProblem } from '../../wasm/shared/project';
import { isSpellsFile } from '../../wasm/shared/spells';
import { Icon } from '../controls/Icon';
import { Prose } from '../controls/Prose';
import { languageOf, languageOfName, supports } from '../languages/languages';
import { chooseFiles } from '../platform/files';
import { ourSpells, SPELLS_CAUTION } from '../project/spells';
import { placeOf } from '../project/text';
import { checkNow, mainModule, report } from '../state/checking';
import { resetOptions, tickInvariants } from '../state/choosing';
import { constants } from '../state/constants';
import { notifyBadInput } from '../state/notices';
import { warnings } from '../state/problems';
import { readText } from '../state/reading';
import { openDialog, reveal } from '../state/screen';
import { addFiles, changeOptions, isAssigned, project } from '../state/workspace';
import { ConstantFields } from './ConstantFields';
import { VerdictBadge } from './VerdictBadge';

const MAX_LISTED = 20;

/** Such a hint is for the command line; the page has controls for the same things. */
const MENTIONS_FLAG = /(^|[\s`])--[a-z]/;

export function PlaceLink({ place }: { place: Place | undefined }) {
  if (!place) return null;
  const { files, entry } = project.value;
  if (!Object.hasOwn(files, place.file)) {
    return <code class="muted">{place.file.replace(/^<(.*)>$/, '$1')}</code>;
  }
  return (
    <button type="button" class="link" onClick={() => reveal(place)}>
      {place.file === entry ? 'line ' : `${baseName(place.file)}:`}
      {place.line}
    </button>
  );
}

function MissingImport({ path }: { path: string }) {
  async function supply([file]: File[]) {
    try {
      if (file) addFiles({ [path]: await readText(file) });
    } catch (error) {
      notifyBadInput('That cannot be opened.', error);
    }
  }
  if (pathProblem(path) || isAssigned.value) return null;
  return (
    <div class="row wrap missing-import">
      <button
        type="button"
        class="primary"
        onClick={() => chooseFiles(languageOfName(path)?.extension ?? '', false, supply)}
      >
        Choose {baseName(path)}…
      </button>
      <button type="button" onClick={() => addFiles({ [path]: '' })}>
        Paste it into a new tab
      </button>
      {isSpellsFile(path) && (
        <>
          <button type="button" onClick={() => addFiles(ourSpells([path]))}>
            Add Statewalk’s {baseName(path)}
          </button>
          <p class="muted small">{SPELLS_CAUTION}</p>
        </>
      )}
    </div>
  );
}

function Problem({ problem, isError }: { problem: Diagnostic; isError: boolean }) {
  // The buttons say what the hint for that file would.
  const hint = isSpellsFile(problem.missing_file ?? '') ? undefined : problem.hint;
  return (
    <li class={isError ? 'problem error' : 'problem warning'}>
      <Icon shape={isError ? CircleAlert : TriangleAlert} />
      <div class="grow">
        <p>
          <span class="visually-hidden">{isError ? 'Error: ' : 'Warning: '}</span>
          <Prose text={problem.message} /> <PlaceLink place={placeOf(problem)} />
        </p>
        {hint && !MENTIONS_FLAG.test(hint) && (
          <p class="muted small">
            <Prose text={hint} />
          </p>
        )}
        {problem.missing_file && <MissingImport path={problem.missing_file} />}
      </div>
    </li>
  );
}

function ProblemList({ problems, isError }: { problems: Diagnostic[]; isError: boolean }) {
  const unlisted = problems.length - MAX_LISTED;
  if (problems.length === 0) return null;
  return (
    <ul aria-label={isError ? 'Errors' : 'Warnings'}>
      {problems.slice(0, MAX_LISTED).map((problem, position) => (
        <Problem key={position} problem={problem} isError={isError} />
      ))}
      {unlisted > 0 && <li class="remark muted">and {plural(unlisted, 'other')}</li>}
    </ul>
  );
}

/** A spec that validates and still cannot be checked often needs other options than were guessed. */
function Remedies() {
  const open = constants.value.filter(({ given }) => given === null);
  const hasOptions = Object.values(project.value.options).some((value) => value !== undefined);
  const { main, init, step, invariant = [] } = report.value?.basis?.project.options ?? {};
  const tried = [init, step, ...invariant].filter(Boolean).join(', ');
  const known = mainModule.value?.predicates.map(({ name }) => name) ?? [];
  const gone = invariant.filter((name) => /^[\w:]+$/.test(name) && !known.includes(name));
  if (!report.value?.basis || isAssigned.value) return null;
  // A configuration is the place to mend, and the errors point into it.
  if (supports(project.value, 'configuration') && !hasOptions) return null;
  return (
    <>
      {open.length > 0 && (
        <div class="remark remedy">
          <p class="small">
            Give each constant a value, as a {languageOf(project.value).expressions} expression:
          </p>
          <ConstantFields constants={open} />
        </div>
      )}
      <p class="remark small muted">
        Checked with <code>{main ? `${main}: ${tried}` : 'the options given'}</code>.{' '}
        <button type="button" class="link" onClick={() => openDialog('options')}>
          Choose others
        </button>{' '}
        {gone.length > 0 && (
          <button type="button" class="link" onClick={() => tickInvariants(gone, false)}>
            Stop checking {gone.join(', ')}
          </button>
        )}{' '}
        {project.value.options.symmetry && (
          <button type="button" class="link" onClick={() => changeOptions({ symmetry: undefined })}>
            Turn symmetry off
          </button>
        )}{' '}
        {hasOptions && (
          <button type="button" class="link" onClick={resetOptions}>
            Reset the options
          </button>
        )}
      </p>
    </>
  );
}

export function FailureMessage({ failure }: { failure: Failure }) {
  const { verdict, error, errors } = failure;
  if (verdict === 'UNDETERMINED') {
    return (
      <div class="property">
        <VerdictBadge status="UNDETERMINED" />
        <p class="grow muted">{error.replace(/\.?$/, '.')} This is not a pass.</p>
      </div>
    );
  }
  return (
    <>
      <ProblemList problems={errors.length > 0 ? errors : [{ code: '', message: error }]} isError />
      {verdict === 'BAD_SPEC' ? (
        <Remedies />
      ) : (
        <p class="remark small">
          This is a fault in Statewalk, and says nothing about the spec.{' '}
          <button type="button" class="link" onClick={checkNow}>
            Check again
          </button>
        </p>
      )}
    </>
  );
}

export function Warnings() {
  return <ProblemList problems={warnings.value} isError={false} />;
}
