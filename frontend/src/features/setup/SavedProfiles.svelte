<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { settings } from '$features/settings/settings.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type Profile } from '$lib/backend';
  import { confirmation } from '$lib/confirmation.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { defaultProfile } from './models';

  let { profiles = $bindable(), onedit }: { profiles: Profile[]; onedit: (profile: Profile) => void } =
    $props();

  const changing = new Attempt();
  const shown = $derived(profiles.filter(({ name, ready }) => ready || name !== defaultProfile));

  async function change(job: () => Promise<void>): Promise<void> {
    profiles = (await changing.run(() => job().then(() => backend.settings.Profiles()))) ?? profiles;
  }

  async function remove({ name }: Profile): Promise<void> {
    const answer = await confirmation.ask({
      title: t('Remove the profile {name}?', { name }),
      detail: t('Its key is deleted with it. A session that uses it will need another model.'),
      choices: [t('Remove')],
    });
    if (answer) await change(() => backend.settings.RemoveProfile(settings.session, name));
  }
</script>

{#if shown.length > 0}
  <section aria-label={t('Your profiles')} class="flex flex-col gap-2">
    <h3 class="section-title">{t('Your profiles')}</h3>
    <ul class="divide-y rounded-lg border">
      {#each shown as profile (profile.name)}
        <li aria-label={profile.name} class="flex h-9 items-center gap-1 pr-1.5 pl-3">
          <span class="max-w-32 shrink-0 truncate font-medium">{profile.name}</span>
          <span class="text-muted mx-1 flex-1 truncate text-sm" title={profile.baseUrl}>
            {profile.model} · {profile.ready ? new URL(profile.baseUrl).host : t('needs a key')}
          </span>
          {#if profile.active}
            <span class="bg-selected mr-1 shrink-0 rounded-sm px-1.5 text-xs">{t('In use')}</span>
          {:else}
            <Button
              variant="quiet"
              onclick={() => change(() => settings.set('user', 'llm.profile', profile.name))}
            >
              {t('Use')}
            </Button>
          {/if}
          <IconButton
            icon={Pencil}
            label={t('Edit {name}', { name: profile.name })}
            onclick={() => onedit(profile)}
          />
          <IconButton
            icon={Trash}
            label={t('Remove {name}', { name: profile.name })}
            disabled={profile.name === defaultProfile}
            onclick={() => remove(profile)}
          />
        </li>
      {/each}
    </ul>
    {#if changing.problem}<Note tone="danger">{settings.inWords(changing.problem)}</Note>{/if}
  </section>
{/if}
