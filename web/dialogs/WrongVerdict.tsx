// The dialog that gathers a report of a verdict that seems wrong.

import { useSignal } from '@preact/signals';
import { Copy, Download } from 'lucide';
import { encodeLink } from '../../wasm/shared/link';
import { stemOf } from '../../wasm/shared/project';
import { useCopying, useTask } from '../controls/hooks';
import { Icon } from '../controls/Icon';
import { toFaultReport } from '../exports/fault-report';
import { download } from '../platform/files';
import { isStale, type Report, report } from '../state/checking';
import { trace } from '../state/player';
import { whatToShare } from '../state/sharing';
import { Dialog } from './Dialog';
import { usableLink } from './LinkField';

/** Laying out more than this would stall the page. */
const MAX_SHOWN_CHARACTERS = 100_000;

/** The script's name holds a hash that tells two builds of one version apart. */
function version(): string {
  const script = document.querySelector<HTMLScriptElement>('script[type="module"]');
  return `${import.meta.env.VERSION} (page ${stemOf(script?.src ?? '')})`;
}

function Evidence({ basis, revision, args, result }: Report) {
  const expectation = useSignal('');
  const project = basis?.project ?? revision.project;
  const made = useTask(async () => {
    const { shared, problem } = whatToShare();
    return { link: problem ? undefined : usableLink(`#${await encodeLink(shared)}`) };
  }, [project, trace.value]);
  const facts = { version: version(), browser: navigator.userAgent, project, args, result };
  const text = made && toFaultReport({ ...facts, ...made, expectation: expectation.value });
  const { copy, status } = useCopying('Report', text);
  const save = () =>
    download(`${stemOf(project.entry)}_wrong_verdict.md`, text ?? '', 'text/markdown');
  return (
    <section>
      <textarea
        aria-label="What you expected"
        placeholder={`It says ${result.verdict}. What did you expect, and why?`}
        rows={2}
        value={expectation.value}
        onInput={({ currentTarget }) => {
          expectation.value = currentTarget.value;
        }}
      />
      <div class="row wrap">
        <button type="button" class="primary" disabled={!text} onClick={copy}>
          <Icon shape={Copy} />
          Copy the report
        </button>
        <button type="button" disabled={!text} onClick={save}>
          <Icon shape={Download} />
          Save as a file
        </button>
        <span class="small" role="status">
          {status}
        </span>
      </div>
      <p class="muted small">
        It holds the version, your browser, every open file, the options, the same check as a
        command line, the result and a link. Nothing is sent from here.
      </p>
      {text && text.length <= MAX_SHOWN_CHARACTERS && (
        <textarea class="mono small" aria-label="Report" readOnly rows={8} value={text} />
      )}
    </section>
  );
}

export function WrongVerdict() {
  const current = isStale.value ? undefined : report.value;
  return (
    <Dialog title="Report a wrong verdict">
      <p>
        A wrong verdict is treated as a security fault: it is fixed, disclosed, and kept as a test.
        Send this report privately, with <strong>Report a vulnerability</strong> under the Security
        tab of Statewalk’s repository.
      </p>
      {current ? <Evidence {...current} /> : <p class="muted">There is no verdict yet.</p>}
    </Dialog>
  );
}
