<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { itemsOf } from '$features/settings/lists';
  import { settings } from '$features/settings/settings.svelte';
  import { t } from '$lib/i18n';
  import Menu from '$lib/ui/Menu.svelte';
  import { servers } from './listings.svelte';
  import { rulingOn, sameRule, type Verdict, verdicts } from './rules';

  interface Props {
    server: string;
    /** The rule for the server, or the full name of one of its tools. */
    rule: string;
    label: string;
    destructive?: boolean;
  }

  const { server, rule, label, destructive = false }: Props = $props();

  const names = { allow: t('Allow'), ask: t('Ask'), deny: t('Deny') };
  const colours = { allow: 'text-success', ask: 'text-warning', deny: 'text-danger' };
  const keyOf = (verdict: Verdict): string => `permission.${verdict}`;
  const listed = (verdict: Verdict) => itemsOf(settings.find(keyOf(verdict)) ?? { values: [] });
  const inForce = (verdict: Verdict): string[] =>
    listed(verdict).flatMap(({ text, unused }) => (unused ? [] : text));

  const rules = $derived({ deny: inForce('deny'), ask: inForce('ask'), allow: inForce('allow') });
  const ruling = $derived(rulingOn(rules, rule, destructive));
  const chosen = $derived(verdicts.find((verdict) => rules[verdict].some((each) => sameRule(each, rule))));
  const layer = $derived(
    servers.value?.servers.find(({ name }) => name === server)?.scope === 'user' ? 'user' : 'project',
  );

  /** The new rule comes before the old ones go, so that no call slips through in between. */
  async function choose(verdict?: Verdict): Promise<void> {
    const subject = rule;
    const without = (items: string[]): string[] => items.filter((item) => !sameRule(item, subject));
    const old = verdicts.flatMap((other) =>
      listed(other).flatMap((item) =>
        other !== verdict && sameRule(item.text, subject) ? { ...item, other } : [],
      ),
    );
    if (verdict) await settings.changeList(layer, keyOf(verdict), (items) => [...without(items), subject]);
    for (const item of old)
      if (item.removable) await settings.changeList(item.layer, keyOf(item.other), without);
    const fixed = old.find(({ removable, unused }) => !removable && !unused);
    if (fixed)
      throw new Error(
        t('{source} also has a rule for {rule}. Change it there.', {
          source: fixed.source ?? fixed.layer,
          rule: subject,
        }),
      );
  }

  function detailOf(verdict?: Verdict): string | undefined {
    if (ruling && !ruling.own && verdict === chosen)
      return t('The rule {rule} decides', { rule: ruling.rule });
    return verdict ? undefined : destructive ? t('Asks in every mode') : t('As the mode says');
  }

  const items = $derived(
    [undefined, ...verdicts.toReversed()].map((verdict) => ({
      label: verdict ? names[verdict] : t('Default'),
      detail: detailOf(verdict),
      checked: verdict === chosen,
      run: () => choose(verdict),
    })),
  );
</script>

<!-- @component Shows what the rules say of a server or a tool, and writes a rule for it in the server's own scope. -->
<Menu {label} {items}>
  {#snippet trigger()}
    <span class={['truncate', ruling && colours[ruling.verdict], ruling?.own && 'font-medium']}>
      {!ruling
        ? t('Default')
        : ruling.own
          ? names[ruling.verdict]
          : t('({verdict})', { verdict: names[ruling.verdict] })}
    </span>
    <ChevronDown size={12} class="shrink-0" />
  {/snippet}
</Menu>
