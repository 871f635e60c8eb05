// All that is needed to reproduce a verdict that someone believes to be wrong, as Markdown.

import type { CheckResult, Failure } from '../../wasm/results';
import type { Project } from '../../wasm/shared/project';
import { commandLine } from '../engine/commands';
import { code, codeBlock, prose } from './markdown';

export interface Evidence {
  version: string;
  browser: string;
  /** With the options that were really checked. */
  project: Project;
  args: string[];
  result: CheckResult | Failure;
  /** Undefined if the spec is too large for one. */
  link: string | undefined;
  expectation: string;
}

export function toFaultReport(evidence: Evidence): string {
  const { version, browser, project, args, result, link, expectation } = evidence;
  const facts = [
    `Statewalk: ${prose(version)}`,
    `Browser: ${prose(browser)}`,
    `Verdict: ${result.verdict}`,
    `Expected: ${prose(expectation.trim()) || 'not given'}`,
  ];
  const sections = [
    ['Command line', codeBlock(commandLine(args))],
    ['Options', codeBlock(JSON.stringify(project.options))],
    ...Object.entries(project.files).map(([path, text]) => [`File ${code(path)}`, codeBlock(text)]),
    ['Result', codeBlock(JSON.stringify(result))],
    ['Link', link ? codeBlock(link) : 'The spec is too large for one.'],
  ];
  const paragraphs = [
    '# A wrong verdict',
    facts.map((fact) => `- ${fact}`).join('\n'),
    ...sections.map(([title, body]) => `## ${title}\n\n${body}`),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
