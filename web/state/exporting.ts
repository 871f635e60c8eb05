// Reports of the check, and exports of the model, as the engine writes them.

import { type Project, stemOf } from '../../wasm/shared/project';
import { engine, type Printed } from '../engine/client';
import { type ExportFormat, MAX_REPORTED_STATES, type ReportFormat } from '../engine/commands';
import { download } from '../platform/files';
import { progress, report } from './checking';

const FILES: Record<ReportFormat | ExportFormat, [suffix: string, type: string]> = {
  sarif: ['.sarif', 'application/sarif+json'],
  junit: ['.junit.xml', 'application/xml'],
  mermaid: ['_graph.mmd', 'text/plain'],
  dot: ['.dot', 'text/vnd.graphviz'],
  svg: ['_trace.svg', 'image/svg+xml'],
  tla: ['.tla', 'text/plain'],
  promela: ['.pml', 'text/plain'],
};

const LEAST_REPORT_SECONDS = 5;
const MOST_UNFINISHED_SECONDS = 20;

/** Ample for a check that ended; about as long again for one that was paused. */
function reportSeconds(): number {
  const taken = Math.ceil(progress.value?.seconds ?? 0);
  if (report.value?.resumable) return Math.max(1, Math.min(taken, MOST_UNFINISHED_SECONDS));
  return Math.max(LEAST_REPORT_SECONDS, 4 * taken);
}

/** Returns what became of it, in words. */
function deliver(stem: string, format: keyof typeof FILES, { text, remarks }: Printed): string {
  const [suffix, type] = FILES[format];
  const notes = remarks
    .join('; ')
    .replace(/with --max-nodes \d+/, `(the limit is ${MAX_REPORTED_STATES} states)`);
  if (!text) return `Nothing was written: ${notes || 'the checker gave no reason'}.`;
  download(stem + suffix, text, type);
  return `Wrote ${stem}${suffix}.${notes && ` Note that ${notes}.`}`;
}

export async function saveReport(
  project: Project,
  format: ReportFormat,
  abort: AbortSignal,
): Promise<string> {
  const printed = await engine.report(project, format, reportSeconds(), abort);
  abort.throwIfAborted();
  return deliver(stemOf(project.entry), format, printed);
}

export async function saveExport(project: Project, format: ExportFormat): Promise<string> {
  const printed = await engine.exportModel(project, format);
  // TLC finds a module by the name of its file.
  const module = format === 'tla' ? /^-+ MODULE (\w+)/.exec(printed.text)?.[1] : undefined;
  const outcome = deliver(module ?? stemOf(project.entry), format, printed);
  return module ? `${outcome} Its first lines say how to run TLC on it.` : outcome;
}
