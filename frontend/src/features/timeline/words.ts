import type { Call, CompactionEntry } from '$features/session/entries';
import type { Cause } from '$lib/backend';
import { t } from '$lib/i18n';
import { listOf } from '$lib/i18n/list';
import { said } from '$lib/i18n/said';

const toolsWithoutFile = new Set(['dir_list', 'dir_open', 'search', 'shell', 'shell_job', 'skill']);

/** For a call that was refused or stopped before its tool could describe it. */
const undescribed = new Map([
  ['mark_task_end', t('End the task')],
  ['compress_history', t('Compress the history')],
  ['history_recall', t('Recall from the history')],
  ['search_tools', t('Look for tools')],
  ['spawn_agent', t('Start a sub-agent')],
  ['todo_write', t('Update the task list')],
  ['task_write', t('Write the task')],
  ['task_read', t('Read a task')],
  ['plan_write', t('Write the plan')],
  ['sdd_write', t('Write the design')],
  ['step_submit', t('Hand in the step')],
  ['review_submit', t('Give a verdict')],
  ['knowledge_search', t('Search the project’s knowledge')],
  ['rule_propose', t('Propose a rule')],
  ['component_write', t('Describe a component')],
]);

const archived: Record<Cause, string> = {
  agent: t('Archived history at the agent’s request'),
  user: t('Archived history at your request'),
  cost: t('Archived history to save cost'),
  window: t('Archived history to fit the window'),
  refusal: t('Archived history after a “too long” error'),
};

const snipped: Record<Cause, string> = {
  agent: t('Snipped history at the agent’s request'),
  user: t('Snipped history at your request'),
  cost: t('Snipped history to save cost'),
  window: t('Snipped history to fit the window'),
  refusal: t('Snipped history after a “too long” error'),
};

/** By the first word of the summary, which Go writes in English. */
const commandWords = new Map([
  ['Run', t('Run a command')],
  ['Ran', t('Ran a command')],
  ['Stopped', t('Stopped a command')],
]);
const backgroundWords = new Map([
  ['Run', t('Run a command in the background')],
  ['Started', t('Started a command in the background')],
]);

/** Give `command` if it is shown below the summary. */
export function summaryOf({ result, intent, name }: Call, command?: string): string {
  const summary = result?.display.summary || intent?.summary;
  // Not translated: it tests Go's wording, which has the names that only the model needs.
  const [, server, tool] = /^Call to mcp__(\S+?)__(\S+)/.exec(summary ?? '') ?? [];
  // Not translated: it tests Go's wording.
  if (summary === 'Call to web_search') return t('Search the web');
  if (tool) return said(`Call ${tool} on ${server}`);
  if (summary && name === 'search_tools') return said(summary).replace(/mcp__(\S+?)__([\w-]+)/g, '$2 ($1)');
  // Not translated: it tests Go's wording for a call whose arguments were refused.
  if (summary === `Call to ${name}`) return undescribed.get(name) ?? said(summary);
  if (summary) return summaryBesideCommand(summary, command);
  return undescribed.get(name) ?? t('Call {tool}', { tool: name });
}

/** The words for a call whose command is shown below them in full. A long command's summary holds only its beginning. */
export function summaryBesideCommand(summary: string, command: string | undefined): string {
  if (!command) return said(summary);
  const verb = summary.split(' ', 1)[0] ?? '';
  const words = summary.endsWith(' in the background') ? backgroundWords : commandWords;
  return words.get(verb) ?? said(summary);
}

export function summaryOfCompaction({ summary, cause }: CompactionEntry): string {
  return (summary ? archived : snipped)[cause];
}

/** The project file that a call leads to, if it exists to be opened. */
export function fileOf({ result, intent, name }: Call): string | undefined {
  if (toolsWithoutFile.has(name) || intent?.outside) return undefined;
  if (intent?.diff?.created && result?.outcome !== 'ok') return undefined;
  return result?.display.path || intent?.path;
}

/** Cuts a summary around the path or the command in it, which is then shown in its own way. */
export function splitAround(summary: string, subject: string | undefined): [string, string, string] {
  if (!subject) return [summary, '', ''];
  let at = summary.indexOf(subject);
  // Chinese may put no space before it, but it is never the end of another word.
  while (at > 0 && /[\w./-]/.test(summary.charAt(at - 1))) at = summary.indexOf(subject, at + 1);
  if (at < 0) return [summary, '', ''];
  return [summary.slice(0, at), subject, summary.slice(at + subject.length)];
}

/** "Read 3 files, 1 search". A file read in several parts counts once. */
export function summaryOfReads(calls: Call[]): string {
  const distinct = (...names: string[]): number =>
    new Set(calls.filter(({ name }) => names.includes(name)).map((call) => call.intent?.path ?? call.key))
      .size;
  const [files, folders] = [distinct('file_read'), distinct('dir_list', 'dir_open')];
  const searches = calls.filter(({ name }) => name === 'search').length;
  if (files + folders === 0) return t('Ran {n, plural, one {# search} other {# searches}}', { n: searches });
  const parts = [
    files > 0 && t('{n, plural, one {# file} other {# files}}', { n: files }),
    folders > 0 && t('{n, plural, one {# folder} other {# folders}}', { n: folders }),
    searches > 0 && t('{n, plural, one {# search} other {# searches}}', { n: searches }),
  ];
  return t('Read {things}', { things: listOf(parts.filter((part) => part !== false)) });
}

/** The time during which any of the calls ran; parallel calls overlap. */
export function timeOf(calls: Call[]): number {
  let [total, reached] = [0, 0];
  for (const { startedAt = 0, result } of calls) {
    const end = startedAt + (result?.durationMs ?? 0);
    total += Math.max(0, end - Math.max(startedAt, reached));
    reached = Math.max(reached, end);
  }
  return total;
}

/** How a call ended, unless it simply succeeded. */
export function outcomeOf({ result }: Call): string {
  if (!result || result.outcome === 'ok') return '';
  const { exitCode = 0 } = result.display;
  if (result.outcome === 'failed') return exitCode > 0 ? t('Exit {code}', { code: exitCode }) : t('Failed');
  if (result.outcome === 'denied') return t('Denied');
  return result.display.summary.startsWith('Stopped ') ? '' : t('Stopped');
}

export function lacksSearchService({ name, result }: Call): boolean {
  // Not translated: it tests Go's wording.
  return name === 'web_search' && Boolean(result?.content.startsWith('Error: no search service is set'));
}

/** Why a call did not run as the model wrote it, or why it failed where its output doesn't say. */
export function explanationOf(call: Call): string {
  const { decision, result } = call;
  if (lacksSearchService(call)) return t('No search service is set.');
  if (decision) {
    const amended = { hunks: t('You accepted a part of this edit.'), text: t('You amended this edit.') };
    const remarks = [
      decision.amended && amended[decision.amended],
      decision.note && t('Your note: {note}', { note: decision.note }),
    ];
    const words = remarks.filter(Boolean).join(' ');
    if (!decision.allowed || (words && result?.outcome !== 'failed')) return words;
  }
  // The hook's own row has the reason.
  if (result?.ruling?.by === 'hook') return '';
  if (result?.outcome === 'denied') return result.ruling ? said(result.ruling.reason) : result.content;
  return result?.outcome === 'failed' && result.display.exitCode === undefined ? result.content : '';
}

/** The arguments by name, as text. Those that are not a JSON object come as the model wrote them. */
export function argumentsOf(call: Call): [name: string, value: string][] {
  try {
    const parsed: unknown = JSON.parse(call.arguments || '{}');
    if (typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed)) return flatten(parsed, '');
  } catch {
    // Shown as written, below.
  }
  return [['arguments', call.arguments]];
}

function flatten(value: unknown, name: string): [string, string][] {
  if (typeof value !== 'object' || value === null) return [[name, String(value)]];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, name ? `${name}.${key}` : key));
}

/** Spells out characters that hide or reorder text, so that what is approved is what was read. */
export function revealHidden(text: string): string {
  return text.replace(
    /(?![\t\n])[\p{Cc}\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu,
    (hidden) => `‹U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}›`,
  );
}
