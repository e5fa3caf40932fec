import { backend, type KnowledgeChange, type KnowledgeView } from '$lib/backend';
import { messageOf, notices } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';
import { shown } from './shown.svelte';

export const maxChanges = 500;

/** The project's rules and components as last read. */
export class Knowledge {
  view = $state.raw<KnowledgeView>();
  /** It is read only while it is shown. */
  changes = $state.raw<KnowledgeChange[]>();
  failure = $state('');

  readonly refresh = coalesced(async () => {
    try {
      this.view = await backend.knowledge.List();
      if (shown.part === 'audit') this.changes = await backend.knowledge.Audit(maxChanges);
      this.failure = '';
    } catch (reason) {
      this.failure = messageOf(reason);
    }
  });

  /** Resolves with whether the change was made. */
  async change(request: Promise<unknown>): Promise<boolean> {
    const made = await request.then(() => true, notices.report);
    await this.refresh();
    return made ?? false;
  }
}
