<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '$features/session/session.svelte';
  import { settings } from '$features/settings/settings.svelte';
  import { backend, onPush, type SessionNews } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { notices } from '$lib/notices.svelte';
  import { offerOrigin, open, showTrash } from './actions';
  import EditMessageDialog from './EditMessageDialog.svelte';
  import { picker } from './picker.svelte';
  import RenameDialog from './RenameDialog.svelte';

  const hourMs = 3_600_000;
  const ready = $derived(session.id !== '');
  const retention = $derived(settings.value('sessions.retentionDays'));

  async function show(target: string, from: string): Promise<void> {
    await Promise.all([open(target), session.list()]);
    if (session.info?.forkedFrom === from) offerOrigin(from);
  }

  function follow({ kind, from, session: target = '', query = '' }: SessionNews): void {
    if (from !== session.id) return;
    if (kind === 'show') void show(target, from);
    if (kind !== 'pick') return;
    [picker.query, picker.inTrash] = [query, false];
    void commands.run('view.sessions');
  }

  async function tidy(): Promise<void> {
    const expired = await backend.sessions.Tidy(session.id).catch(() => []); // the next hour will do
    if (expired.length === 0) return;
    const told = t(
      '{n, plural, one {# idle session} other {# idle sessions}} expired, and can be restored from the trash.',
      { n: expired.length },
    );
    notices.offer(told, { label: t('Show'), run: showTrash }, Infinity);
  }

  $effect(() => onPush('sessions', ({ news }) => news && follow(news)));

  $effect(() => {
    if (!ready || retention === undefined) return;
    untrack(() => void tidy());
    const timer = setInterval(() => void tidy(), hourMs);
    return () => clearInterval(timer);
  });
</script>

<!-- @component The sessions' dialogs and upkeep, for as long as a project is open. -->
{#if picker.renaming}<RenameDialog info={picker.renaming} />{/if}
{#if picker.editing}<EditMessageDialog message={picker.editing} />{/if}
