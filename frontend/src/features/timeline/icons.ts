import type { LucideIcon } from '@lucide/svelte';
import Archive from '@lucide/svelte/icons/archive';
import Bot from '@lucide/svelte/icons/bot';
import Boxes from '@lucide/svelte/icons/boxes';
import Braces from '@lucide/svelte/icons/braces';
import BookOpen from '@lucide/svelte/icons/book-open';
import ClipboardList from '@lucide/svelte/icons/clipboard-list';
import DraftingCompass from '@lucide/svelte/icons/drafting-compass';
import FileText from '@lucide/svelte/icons/file-text';
import Flag from '@lucide/svelte/icons/flag';
import Folder from '@lucide/svelte/icons/folder';
import Gavel from '@lucide/svelte/icons/gavel';
import GitBranch from '@lucide/svelte/icons/git-branch';
import GitMerge from '@lucide/svelte/icons/git-merge';
import Globe from '@lucide/svelte/icons/globe';
import Library from '@lucide/svelte/icons/library';
import ListTodo from '@lucide/svelte/icons/list-todo';
import PackageCheck from '@lucide/svelte/icons/package-check';
import Plug from '@lucide/svelte/icons/plug';
import Scale from '@lucide/svelte/icons/scale';
import TextSearch from '@lucide/svelte/icons/text-search';
import NotebookPen from '@lucide/svelte/icons/notebook-pen';
import PackageSearch from '@lucide/svelte/icons/package-search';
import Pencil from '@lucide/svelte/icons/pencil';
import Search from '@lucide/svelte/icons/search';
import Terminal from '@lucide/svelte/icons/terminal';
import Wrench from '@lucide/svelte/icons/wrench';

const icons = new Map<string, LucideIcon>([
  ['file_read', FileText],
  ['file_write', Pencil],
  ['file_patch', Pencil],
  ['apply_patch', Pencil],
  ['dir_list', Folder],
  ['dir_open', Folder],
  ['search', Search],
  ['shell', Terminal],
  ['shell_job', Terminal],
  ['update_notebook', NotebookPen],
  ['mark_task_end', Flag],
  ['compress_history', Archive],
  ['history_recall', TextSearch],
  ['search_tools', PackageSearch],
  ['code_definition', Braces],
  ['code_references', Braces],
  ['code_outline', Braces],
  ['web_fetch', Globe],
  ['web_search', Globe],
  ['skill', BookOpen],
  ['notebook_edit', Pencil],
  ['spawn_agent', Bot],
  ['todo_write', ListTodo],
  ['task_write', ClipboardList],
  ['task_read', ClipboardList],
  ['plan_write', ClipboardList],
  ['sdd_write', DraftingCompass],
  ['step_submit', PackageCheck],
  ['review_submit', Gavel],
  ['knowledge_search', Library],
  ['rule_propose', Scale],
  ['component_write', Boxes],
  ['worktree_merge', GitMerge],
]);

export function iconOf(tool: string): LucideIcon {
  if (tool.startsWith('mcp__')) return Plug;
  return icons.get(tool) ?? (tool.startsWith('git_') ? GitBranch : Wrench);
}
