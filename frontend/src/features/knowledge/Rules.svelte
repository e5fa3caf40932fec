<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Scale from '@lucide/svelte/icons/scale';
  import Heading from '$features/tasks/Heading.svelte';
  import type { ProjectRule } from '$lib/backend';
  import { matchesAllWords } from '$lib/filter';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import type { Knowledge } from './knowledge.svelte';
  import RuleDialog from './RuleDialog.svelte';
  import RuleItem from './RuleItem.svelte';
  import { shown } from './shown.svelte';
  import Toolbar from './Toolbar.svelte';

  const { knowledge, rules }: { knowledge: Knowledge; rules: ProjectRule[] } = $props();

  const titles = { proposed: t('rules|Proposed'), active: t('rules|Active'), retired: t('rules|Retired') };

  let edited = $state.raw<ProjectRule>();

  const found = $derived(
    rules.filter((rule) =>
      matchesAllWords(shown.filter, rule.text, rule.rationale, ...rule.paths, ...rule.tags),
    ),
  );

  function add(): void {
    edited = { id: '', text: '', rationale: '', paths: [], tags: [], status: 'active' };
  }

  function close(): void {
    edited = undefined;
    void knowledge.refresh();
  }
</script>

{#if rules.length === 0}
  <EmptyState
    icon={Scale}
    title={t('No rules yet')}
    detail={t(
      'A rule is a lasting instruction, such as “Money is counted in cents”. Agents can propose rules, and only you can accept them.',
    )}
  >
    <Button variant="primary" onclick={add}>{t('Add a rule')}</Button>
  </EmptyState>
{:else}
  <Toolbar found={found.length}><Button onclick={add}><Plus size={13} />{t('Add a rule')}</Button></Toolbar>
  {#each Object.entries(titles) as [status, title] (status)}
    {const group = $derived(found.filter((rule) => rule.status === status))}
    {#if group.length > 0}
      <section aria-label={title}>
        <Heading {title} />
        <ul class={['divide-y rounded-md border', status === 'proposed' && 'border-accent/50']}>
          {#each group as rule (rule.id)}<RuleItem {knowledge} {rule} onedit={() => (edited = rule)} />{/each}
        </ul>
      </section>
    {/if}
  {/each}
{/if}
{#each edited ? [edited] : [] as rule (rule)}<RuleDialog {rule} onclose={close} />{/each}
