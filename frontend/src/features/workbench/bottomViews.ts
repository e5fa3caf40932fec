import { tick } from 'svelte';
import { layout, type BottomViewId } from './layout.svelte';

export async function showBottomView(id: BottomViewId): Promise<void> {
  layout.change({ bottomView: id, bottomOpen: true });
  await tick();
  document.querySelector<HTMLElement>('#bottom-view [data-autofocus]')?.focus();
}
