<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';

  interface Props {
    tone: 'success' | 'warning' | 'danger';
    id?: string;
    children: Snippet;
  }

  const { tone, id, children }: Props = $props();

  const looks = {
    success: { icon: CircleCheck, color: 'text-success' },
    warning: { icon: TriangleAlert, color: 'text-warning' },
    danger: { icon: CircleAlert, color: 'text-danger' },
  };
  const look = $derived(looks[tone]);
</script>

<!-- @component A short message in the place that it is about. -->
<p {id} role={tone === 'danger' ? 'alert' : 'status'} class={['flex gap-1.5 text-sm', look.color]}>
  <look.icon size={14} class="mt-0.5 shrink-0" />
  <span class="min-w-0 wrap-anywhere">{@render children()}</span>
</p>
