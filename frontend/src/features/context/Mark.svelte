<script lang="ts">
  import type { MarkKind } from './chart';
  import { markLooks } from './marks';

  const { kind }: { kind: MarkKind } = $props();
</script>

<svg viewBox="-5 -5 10 10" class="h-4.5 w-2.5 shrink-0" aria-hidden="true">
  <path d="M0 0{markLooks[kind].shape}" fill={markLooks[kind].color} />
</svg>
