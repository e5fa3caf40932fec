<script lang="ts">
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';

  const stages = [
    [
      t('Say what you want'),
      t('In Plan mode the agent reads the code and writes a plan. It changes nothing.'),
    ],
    [t('Edit and approve the plan'), t('Its steps, their criteria, and what must hold at the end.')],
    [
      t('Get reviewed commits'),
      t('Each step is made, reviewed and committed on a branch. Your files stay as they are.'),
    ],
  ];
</script>

<div class="px-3 pt-1 pb-4">
  <p class="pb-3 font-medium">{t('From an intent to reviewed commits')}</p>
  <ol>
    {#each stages as [title, detail], index (index)}
      <li class="group flex gap-2.5 text-sm">
        <div class="flex flex-col items-center gap-1" aria-hidden="true">
          <span
            class="border-line-strong text-muted grid size-5 place-items-center rounded-full border text-xs"
          >
            {index + 1}
          </span>
          <span class="bg-line mb-1 w-px flex-1 group-last:hidden"></span>
        </div>
        <div class="min-w-0 pt-px pb-4">
          <p class="font-medium">{title}</p>
          <p class="text-muted text-pretty">{detail}</p>
        </div>
      </li>
    {/each}
  </ol>
  <Button variant="primary" class="w-full" onclick={() => commands.run('tasks.plan')}>
    {t('Plan a task')}
  </Button>
</div>
