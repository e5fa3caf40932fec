<script lang="ts">
  import { Popover } from 'bits-ui';
  import { onMount } from 'svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { t } from '$lib/i18n';
  import { notices } from '$lib/notices.svelte';
  import Note from '$lib/ui/Note.svelte';
  import type { ExplorerState } from './explorer.svelte';
  import { stemLength, type Draft, type Row } from './rows';

  interface Props {
    explorer: ExplorerState;
    draft: Draft;
    row: Row;
  }

  const props: Props = $props();
  // Read once, since the field still needs them after its row has gone.
  // svelte-ignore state_referenced_locally
  const { explorer, draft, row } = props;

  const labels = {
    file: t('Name of the new file'),
    folder: t('Name of the new folder'),
    rename: t('New name'),
  };
  const id = $props.id();
  const attempt = new Attempt();

  let input = $state<HTMLInputElement>();
  let name = $state(row.name);
  let left = false;

  const commit = () => attempt.run(() => explorer.commit(draft, name));

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing || attempt.busy || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    event.stopPropagation();
    left = event.key === 'Escape';
    void (left ? explorer.end(draft) : commit());
  }

  // Leaving the field takes the name, as in VS Code. Leaving the window doesn't.
  async function onblur(): Promise<void> {
    if (left || attempt.busy || !document.hasFocus()) return;
    left = true;
    await Promise.resolve(); // it may be the removal of the field, during which no state can change
    if (!attempt.problem) await explorer.commit(draft, name).catch(notices.report);
    await explorer.end(draft);
  }

  onMount(() => {
    // A row is hidden until the list has measured it, and can't take the focus before.
    let frame = 0;
    const focus = (): void => {
      input?.focus({ preventScroll: true });
      if (document.activeElement === input) input.setSelectionRange(0, stemLength(row));
      else frame = requestAnimationFrame(focus);
    };
    focus();
    return () => cancelAnimationFrame(frame);
  });
</script>

<input
  bind:this={input}
  bind:value={name}
  aria-label={labels[draft.kind]}
  aria-invalid={attempt.problem !== ''}
  aria-describedby={attempt.problem ? id : undefined}
  autocomplete="off"
  spellcheck="false"
  class="field -mr-1.5 -ml-1 h-5.5! rounded-sm! px-[3px]! text-base! outline-1!"
  oninput={() => attempt.busy || attempt.reset()}
  oncontextmenu={(event) => event.stopPropagation()}
  {onkeydown}
  {onblur}
/>
{#if attempt.problem}
  <Popover.Root open>
    <Popover.Portal>
      <Popover.Content
        customAnchor={input}
        align="start"
        sideOffset={2}
        trapFocus={false}
        escapeKeydownBehavior="ignore"
        interactOutsideBehavior="ignore"
        onOpenAutoFocus={(event) => event.preventDefault()}
        onCloseAutoFocus={(event) => event.preventDefault()}
        role="presentation"
        class="bg-raised shadow-popup relative z-40 max-w-72 rounded-md border px-2 py-1"
      >
        <Note {id} tone="danger">{attempt.problem}</Note>
      </Popover.Content>
    </Popover.Portal>
  </Popover.Root>
{/if}
