<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Cloud from '@lucide/svelte/icons/cloud';
  import GitBranchIcon from '@lucide/svelte/icons/git-branch';
  import Plus from '@lucide/svelte/icons/plus';
  import { isPlainEnter } from '$features/composer/keys';
  import { tabs } from '$features/editor/tabs.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type GitBranch } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { matchesAllWords } from '$lib/filter';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import { root } from '$lib/paths';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import { commitForm } from './commit.svelte';
  import Problem from './Problem.svelte';
  import { repository } from './repository.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const maxShown = 100;
  const id = $props.id();
  const listing = new Attempt();
  const switching = new Attempt();

  let branches = $state.raw<GitBranch[]>([]);
  let filter = $state('');

  const typed = $derived(filter.trim());
  const matches = $derived(
    branches
      .filter(({ name }) => matchesAllWords(typed, name))
      .sort((a, b) => Number(b.name === typed) - Number(a.name === typed)),
  );
  const options = $derived<{ name: string; branch?: GitBranch }[]>([
    ...matches.slice(0, maxShown).map((branch) => ({ name: branch.name, branch })),
    ...(typed && !listing.busy && matches[0]?.name !== typed ? [{ name: typed }] : []),
  ]);
  let highlighted = $derived(options.length > 0 ? 0 : -1);

  void listing.run(async () => (branches = await backend.git.Branches()));

  async function choose(index: number): Promise<void> {
    const option = options[index];
    if (!option || switching.busy) return;
    if (option.branch?.current) return onclose();
    const outcome = await switching.run(() => backend.git.Switch(option.name, !option.branch));
    tabs.refresh([root]);
    await repository.refresh();
    if (!outcome) return;
    commitForm.clearOutcome();
    commitForm.skipped = said(outcome.note);
    onclose();
    if (outcome.note) await commands.run('view.git');
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'ArrowDown') highlighted = Math.min(highlighted + 1, options.length - 1);
    else if (event.key === 'ArrowUp') highlighted = Math.max(highlighted - 1, 0);
    else if (isPlainEnter(event)) void choose(highlighted);
    else return;
    event.preventDefault();
  }

  $effect(() => document.getElementById(`${id}-${highlighted}`)?.scrollIntoView({ block: 'nearest' }));
</script>

<Dialog title={t('Switch branch')} description={t('Changes that are not committed come along.')} {onclose}>
  <input
    role="combobox"
    aria-label={t('Branch')}
    aria-autocomplete="list"
    aria-controls="{id}-list"
    aria-expanded={options.length > 0}
    aria-activedescendant={options[highlighted] && `${id}-${highlighted}`}
    autocomplete="off"
    spellcheck="false"
    placeholder={t('Find a branch, or name a new one')}
    class="field shrink-0"
    data-autofocus
    bind:value={filter}
    {onkeydown}
  />
  {#if listing.busy}
    <Loading label={t('Listing the branches')} />
  {:else if options.length > 0}
    <ul
      id="{id}-list"
      role="listbox"
      aria-label={t('Branches')}
      class="-mx-1.5 max-h-56 min-h-7 overflow-y-auto"
    >
      {#each options as { name, branch }, index (index)}
        {const Icon = $derived(
          !branch ? Plus : branch.current ? Check : branch.remote ? Cloud : GitBranchIcon,
        )}
        <!-- svelte-ignore a11y_click_events_have_key_events (the field has the focus and the keys) -->
        <li
          id="{id}-{index}"
          role="option"
          aria-selected={index === highlighted}
          aria-current={branch?.current}
          class={[
            'flex h-7 cursor-default items-center gap-2 rounded-sm px-1.5',
            index === highlighted ? 'bg-selected' : 'hover:bg-hover',
          ]}
          onclick={() => choose(index)}
        >
          <Icon size={14} class={['shrink-0', branch?.current ? 'text-accent' : 'text-muted']} />
          <span class="truncate">{branch ? name : t('Create “{name}”', { name })}</span>
          <span class="text-muted min-w-0 flex-1 truncate text-right text-sm">
            {branch ? branch.subject : t('from {branch}', { branch: repository.head })}
          </span>
        </li>
      {/each}
    </ul>
  {:else if !listing.problem}
    <p class="text-muted text-sm">{t('No branch has a commit yet.')}</p>
  {/if}
  {#if matches.length > maxShown}
    <p class="text-muted text-xs">
      {t('Type to find one of the other {n, number}.', { n: matches.length - maxShown })}
    </p>
  {/if}
  <Problem text={listing.problem || switching.problem} />
  {#snippet actions()}
    <Button variant="quiet" onclick={onclose}>{t('Cancel')}</Button>
    <Button variant="primary" disabled={!options[highlighted]} onclick={() => choose(highlighted)}>
      {#if switching.busy}<Spinner size={13} />{/if}
      {options[highlighted] && !options[highlighted]?.branch ? t('Create') : t('branch|Switch')}
    </Button>
  {/snippet}
</Dialog>
