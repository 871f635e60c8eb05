// `statewalk mcp`: the MCP server, over standard input and output.
//
// It uses the SDK's low-level server, because minicheck's clients expect bad arguments and unknown
// tools to be answered in the same JSON as any other error.

import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { version } from '../../../package.json';
import { messageOf, Refusal } from '../failures.js';
import { LOCAL_SITE, readSite } from '../links.js';
import { readArguments, readWhole } from '../usage.js';
import { ANSWERS } from './answers.js';
import { Call, type Limits, ToolError } from './call.js';
import { ProgressReporter } from './progress.js';
import { type Answer, shorten } from './shorten.js';
import { TOOLS } from './tools.js';

const MOST_SECONDS = 24 * 60 * 60;
const MOST_MEGABYTES = 4000;
const [LEAST_CHARACTERS, MOST_CHARACTERS] = [5000, 100_000_000];

const USAGE = {
  command: 'mcp',
  operands: [],
  summary: 'Run the MCP server on standard input and output.',
  flags: {
    // Clients commonly give up on a call after a minute.
    timeout: { type: 'string', default: '30' },
    'max-memory': { type: 'string', default: '1024' },
    'max-reply': { type: 'string', default: '20000' },
    site: { type: 'string' },
  } as const,
  help: `
  --timeout SECONDS         The time for each call. Default: 30.
  --max-memory MB           The memory for each call's search, and for its solver. Default: 1024.
  --max-reply CHARACTERS    The size of an answer's JSON. Default: 20000.
  --site URL                Where links go. Default: $STATEWALK_SITE, or ${LOCAL_SITE}.
`,
};

function asToolError(error: unknown): ToolError {
  if (error instanceof ToolError) return error;
  if (error instanceof Refusal)
    return new ToolError('BadArguments', `${error.message}; ${error.hint}`);
  return new ToolError('InternalError', messageOf(error));
}

/** Every field that a client may read as a verdict is there, and says that there is none. */
function errorAnswer({ kind, message, details }: ToolError): Answer {
  const advice = 'this call gave no verdict, so nothing about the spec is proved';
  return {
    ok: false,
    error: kind,
    message,
    all_hold: null,
    holds: null,
    verdict: 'ERROR',
    advice,
    ...details,
  };
}

async function answer(call: Call, name: string, given: unknown, limit: number): Promise<Answer> {
  try {
    const tool = Object.hasOwn(TOOLS, name) ? TOOLS[name as keyof typeof TOOLS] : undefined;
    if (tool) return shorten(await tool.answer(call, given), limit);
    const names = Object.keys(TOOLS).join(', ');
    throw new ToolError('UnknownTool', `there is no tool ${name}: use ${names}`);
  } catch (error) {
    return shorten(errorAnswer(asToolError(error)), limit);
  }
}

/** The text is for clients that read no `structuredContent`. */
function replyWith(json: Answer): CallToolResult {
  const content = [{ type: 'text' as const, text: JSON.stringify(json) }];
  return { content, structuredContent: json, isError: json.ok ? undefined : true };
}

function createServer(limits: Limits, site: string): Server {
  const server = new Server({ name: 'statewalk', version }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: Object.entries(TOOLS).map(([name, { description, schema }]) => ({
      name,
      description,
      inputSchema: z.toJSONSchema(schema, { io: 'input' }) as { type: 'object' },
      outputSchema: z.toJSONSchema(ANSWERS[name as keyof typeof TOOLS]) as { type: 'object' },
      annotations: { readOnlyHint: true, openWorldHint: false },
    })),
  }));
  // One call at a time, so that the limit on a call's memory is one on the server's too.
  let latest: Promise<unknown> = Promise.resolve();
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) => {
    const progress = new ProgressReporter(params._meta?.progressToken, sendNotification);
    const answered = latest.then(() => {
      const call = new Call(limits, site, signal, progress);
      return answer(call, params.name, params.arguments ?? {}, limits.characters);
    });
    latest = answered;
    return answered.then(replyWith).finally(() => progress.stop());
  });
  return server;
}

export async function serveMcp(args: string[]): Promise<number> {
  const flags = readArguments(args, USAGE)?.values;
  if (!flags) return 0;
  const limits = {
    seconds: readWhole('--timeout', flags.timeout, 1, MOST_SECONDS),
    megabytes: readWhole('--max-memory', flags['max-memory'], 1, MOST_MEGABYTES),
    characters: readWhole('--max-reply', flags['max-reply'], LEAST_CHARACTERS, MOST_CHARACTERS),
  };
  // The client has gone, and nobody is left to answer.
  process.stdout.on('error', () => process.exit());
  await createServer(limits, readSite(flags.site)).connect(new StdioServerTransport());
  return 0;
}
