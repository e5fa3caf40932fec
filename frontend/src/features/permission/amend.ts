import FilePen from '@lucide/svelte/icons/file-pen';
import { tabs } from '$features/editor/tabs.svelte';
import { t } from '$lib/i18n';
import { baseName } from '$lib/paths';
import AmendTab from './AmendTab.svelte';
import type { Answer } from './answer.svelte';

const idOf = (answer: Answer): string => `amend:${answer.call.key}`;

export function openAmendment(answer: Answer): void {
  tabs.openView({
    id: idOf(answer),
    title: t('{name} (proposed)', { name: baseName(answer.call.intent?.path ?? '') }),
    icon: FilePen,
    component: AmendTab,
    props: { answer, discard: () => discardAmendment(answer) },
  });
}

function closeTab(answer: Answer): void {
  const tab = tabs.all.find(({ view }) => view?.id === idOf(answer));
  if (tab) void tabs.close(tab);
}

export function discardAmendment(answer: Answer): void {
  answer.text = undefined;
  answer.editor = undefined;
  closeTab(answer);
}

/** Once a call no longer waits its tab closes, unless it holds text of the user's that was not written. */
export function closeSettledAmendments(): void {
  for (const { view } of tabs.all) {
    if (view?.component !== AmendTab) continue;
    const { answer } = view.props as { answer: Answer };
    if (!answer.waits && (answer.text === undefined || answer.call.result?.outcome === 'ok'))
      closeTab(answer);
  }
}
