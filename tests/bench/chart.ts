// States a second for each model and tool, as bars.

import { type Row, toolsOf } from './tables';
import { TOOLS, type ToolName } from './tools';

const COLOURS: Record<ToolName, string> = {
  native: '#0b62c4',
  tla: '#6aa7ea',
  threads: '#073763',
  node: '#79b8b0',
  chromium: '#0d8577',
  spin: '#c77700',
  tlc: '#8a4fbf',
};

const [WIDTH, LEFT, RIGHT, TOP, BAR, GAP] = [760, 90, 130, 62, 12, 14];

const text = (x: number, y: number, words: string, more = '') =>
  `<text x="${x}" y="${y}"${more}>${words}</text>`;

export function chart(rows: Row[]): string {
  const tools = toolsOf(rows);
  const groups = rows.map(({ task, costs }) => ({
    name: task.model.name,
    bars: tools.flatMap((tool) =>
      costs[tool] ? { tool, rate: task.size.states / costs[tool].seconds } : [],
    ),
  }));
  const fastest = Math.max(...groups.flatMap(({ bars }) => bars.map(({ rate }) => rate)));
  const shapes = tools.flatMap((tool, i) => [
    `<rect x="${LEFT + i * 95}" y="36" width="10" height="10" fill="${COLOURS[tool]}"/>`,
    text(LEFT + i * 95 + 15, 45, TOOLS[tool].title),
  ]);
  let y = TOP;
  for (const { name, bars } of groups) {
    shapes.push(
      text(LEFT - 8, y + (bars.length * BAR) / 2 + 4, name, ' text-anchor="end" font-size="13"'),
    );
    for (const { tool, rate } of bars) {
      const length = Math.max(1, Math.round((rate / fastest) * (WIDTH - LEFT - RIGHT)));
      const label = `${Math.round(rate / 1000).toLocaleString('en')} ${TOOLS[tool].title}`;
      shapes.push(
        `<rect x="${LEFT}" y="${y}" width="${length}" height="${BAR - 2}" fill="${COLOURS[tool]}"/>`,
        text(LEFT + length + 5, y + BAR - 3, label, ' font-size="10"'),
      );
      y += BAR;
    }
    y += GAP;
  }
  const title = 'Thousand states a second';
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y}" width="${WIDTH}" role="img" font-family="sans-serif" font-size="12" fill="#1f2328">
<title>${title}</title>
<rect width="${WIDTH}" height="${y}" fill="#fff"/>
${text(LEFT, 22, title, ' font-size="15" font-weight="bold"')}
${shapes.join('\n')}
</svg>
`;
}
