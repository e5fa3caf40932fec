<script lang="ts">
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import { feedHere } from '$features/session/here';
  import { session } from '$features/session/session.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { t } from '$lib/i18n';
  import { root } from '$lib/paths';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';

  const { command, folder = root }: { command: string; folder?: string } = $props();

  const feed = feedHere();
  const asking = new Attempt();

  function ask(): void {
    const where = folder === root ? '' : ` in ${folder}`;
    // Not translated: the model reads it.
    const text = `The sandbox seems to have blocked this command. Run it again${where} with outside_sandbox set:\n\n${command}`;
    void asking.run(() => session.say(text, feed.id));
  }
</script>

<div class="flex flex-wrap items-center gap-x-2 gap-y-1 text-sm">
  <ShieldAlert size={14} class="text-warning shrink-0" />
  <span class="text-muted min-w-40 flex-1">{t('The sandbox seems to have blocked this.')}</span>
  <Button
    class="h-6!"
    title={t('Asks the agent to run it again outside. You approve it first.')}
    disabled={feed.elsewhere || asking.busy || (feed.active ? asking.succeeded : feed.parent !== undefined)}
    onclick={ask}
  >
    {t('Run outside the sandbox…')}
  </Button>
</div>
{#if asking.problem}<Note tone="danger">{t('Not sent. {problem}', { problem: asking.problem })}</Note>{/if}
