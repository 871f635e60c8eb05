// Buttons that download reports of the check, and exports of the model.

import { useSignal } from '@preact/signals';
import { Download } from 'lucide';
import { useEffect, useMemo } from 'preact/hooks';
import type { Project } from '../../wasm/shared/project';
import { Icon } from '../controls/Icon';
import { Prose } from '../controls/Prose';
import { supports } from '../languages/languages';
import { launch, type Task } from '../platform/resource';
import { saveExport, saveReport } from '../state/exporting';

function Downloads({ title, formats }: { title: string; formats: Record<string, Task<string>> }) {
  const status = useSignal('');
  const isBusy = useSignal(false);
  const closing = useMemo(() => new AbortController(), []);
  useEffect(() => () => closing.abort(), []);
  function save(task: Task<string>) {
    if (isBusy.value) return;
    isBusy.value = true;
    status.value = 'Writing…';
    launch(async (abort) => {
      status.value = await task(abort);
      isBusy.value = false;
    }, closing.signal);
  }
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <div class="row wrap">
        {Object.entries(formats).map(([name, task]) => (
          <button key={name} type="button" aria-disabled={isBusy.value} onClick={() => save(task)}>
            <Icon shape={Download} />
            {name}
          </button>
        ))}
      </div>
      <p class="small download-status" role="status">
        <Prose text={status.value} />
      </p>
    </section>
  );
}

export function Reports({ project }: { project: Project }) {
  return (
    <>
      <Downloads
        title="Download a report of the check"
        formats={{
          SARIF: (abort) => saveReport(project, 'sarif', abort),
          JUnit: (abort) => saveReport(project, 'junit', abort),
          'Mermaid graph': (abort) => saveReport(project, 'mermaid', abort),
          'DOT graph': (abort) => saveReport(project, 'dot', abort),
          'SVG trace': (abort) => saveReport(project, 'svg', abort),
        }}
      />
      {supports(project, 'types') && (
        <Downloads
          title="Export for another checker"
          formats={{
            'TLA+': () => saveExport(project, 'tla'),
            ...(supports(project, 'promela-export') && {
              Promela: () => saveExport(project, 'promela'),
            }),
          }}
        />
      )}
    </>
  );
}
