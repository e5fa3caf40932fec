<script lang="ts">
  import Inbox from '@lucide/svelte/icons/inbox';
  import { Virtualizer } from 'virtua/svelte';
  import { draft } from '$features/session/draft.svelte';
  import { backend } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import { Listing } from './listings.svelte';

  const { name, kind }: { name: string; kind: 'resources' | 'prompts' } = $props();

  const offers = new Listing(() => backend.extensions.Offers(name), ['extensions', 'resync']);
  const all = $derived(offers.value?.[kind] ?? []);
  const empty = {
    resources: {
      title: t('No resources'),
      detail: t('What a server offers to read can be mentioned with @.'),
    },
    prompts: { title: t('No prompts'), detail: t('A server’s prompts become / commands.') },
  };

  offers.follow();

  async function use(typed: string): Promise<void> {
    await commands.run('view.agent');
    if (kind === 'resources') return draft.append(typed);
    draft.text = `${typed} ${draft.text}`;
    draft.wantsFocus = true;
  }
</script>

{#if all.length > 0}
  <div class="h-full overflow-y-auto">
    <Virtualizer data={all} bufferSize={400}>
      {#snippet children({ name: title, typed, blanks, description })}
        <article
          aria-label={title}
          class="hover:bg-hover flex items-center gap-3 border-b px-3 py-1.5 text-sm"
        >
          <div class="min-w-0 flex-1 wrap-anywhere">
            <p class="font-medium">{title}</p>
            <p class="text-muted line-clamp-2">{description}</p>
            <code class="text-muted font-mono text-xs">{typed} {blanks}</code>
          </div>
          <Button disabled={!typed} onclick={() => use(typed)}>
            {kind === 'resources' ? t('verb|Mention') : t('verb|Use')}
          </Button>
        </article>
      {/snippet}
    </Virtualizer>
  </div>
{:else if offers.value || offers.failure}
  <EmptyState icon={Inbox} title={empty[kind].title} detail={offers.failure || empty[kind].detail} />
{/if}
