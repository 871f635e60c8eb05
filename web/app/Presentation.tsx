// The projector's view, which is also the one for an iframe.

import './presentation.css';
import { ExternalLink, X } from 'lucide';
import { Icon } from '../controls/Icon';
import { Prose } from '../controls/Prose';
import { Highlighted } from '../editor/Highlighted';
import { MoveButton } from '../explore/Moves';
import { Caption } from '../player/Caption';
import { CurrentView } from '../player/CurrentView';
import { Player } from '../player/Player';
import { excerpt } from '../project/text';
import { isFinished, isStale, report } from '../state/checking';
import { enabledMoves } from '../state/exploring';
import { index, trace, traceLanguage } from '../state/player';
import { askingTheRoom, embedded } from '../state/screen';
import { concealment } from '../state/workspace';
import { Departures } from '../verdicts/Departures';
import { rowsOf } from '../verdicts/rows';
import { isDownloading, SolverDownload } from '../verdicts/SolverDownload';
import { VerdictBadge } from '../verdicts/VerdictBadge';
import { verdictAttributes } from '../verdicts/Verdicts';
import { stopPresenting } from './shortcuts';

function Headline() {
  // There is no room here to mark a verdict as an earlier text's.
  const result = isStale.value ? undefined : report.value?.result;
  if (askingTheRoom.value || concealment.value) return <h1 class="grow">Which move comes next?</h1>;
  if (isDownloading.value)
    return (
      <h1 class="grow muted">
        <SolverDownload />
      </h1>
    );
  if (!result) return <h1 class="grow muted">{isFinished.value ? 'Statewalk' : 'Checking…'}</h1>;
  const rows = result.ok ? rowsOf(result, report.value?.basis?.project.options) : [];
  // One row stands for them all here, so it may say PROVED only if the verdict does.
  const fair = rows.filter(({ status }) => status !== 'PROVED' || result.verdict === 'PROVED');
  const row =
    fair.find(({ traceId }) => traceId !== undefined && traceId === trace.value?.id) ??
    rows.find(({ status }) => status === result.verdict);
  return (
    <h1 class="grow row wrap" {...verdictAttributes()}>
      {result.ok ? <VerdictBadge status={row?.status ?? result.verdict} /> : result.error}
      <code>{row?.name}</code>
      {row && row.status !== 'REFUTED' && (
        <span class="small muted">
          <Prose text={row.evidence} />
        </span>
      )}
      <Departures />
    </h1>
  );
}

function FiredAction() {
  const place = trace.value?.steps[index.value]?.place;
  const text = place && trace.value?.project.files[place.file];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre class="presented-side" tabIndex={0}>
      {place && text && <Highlighted language={traceLanguage.value} text={excerpt(text, place)} />}
    </pre>
  );
}

function NumberedMoves() {
  return (
    <div class="presented-side presented-moves">
      {enabledMoves.value.slice(0, 9).map((move, position) => (
        <MoveButton key={position} move={move} among={enabledMoves.value} />
      ))}
    </div>
  );
}

function Controls() {
  if (embedded.value) {
    const whole = location.href.replace(/&embed\b|embed&|#embed$/, '');
    return (
      <a class="button" href={whole} target="_blank" rel="noopener">
        <Icon shape={ExternalLink} />
        Open in Statewalk
      </a>
    );
  }
  return (
    <>
      <button
        type="button"
        aria-pressed={askingTheRoom.value}
        onClick={() => {
          askingTheRoom.value = !askingTheRoom.value;
        }}
      >
        Ask the room
      </button>
      <button type="button" onClick={stopPresenting}>
        <Icon shape={X} />
        Stop presenting
      </button>
    </>
  );
}

export function Presentation() {
  return (
    <main class={embedded.value ? 'presentation embedded' : 'presentation projected'}>
      <div class="presented-title row">
        <Headline />
        <Controls />
      </div>
      <CurrentView />
      {askingTheRoom.value ? <NumberedMoves /> : <FiredAction />}
      <Caption />
      <Player />
    </main>
  );
}
