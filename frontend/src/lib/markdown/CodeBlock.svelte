<script lang="ts">
  import type { LanguageSupport } from '@codemirror/language';
  import { loadLanguageNamed } from '$lib/code/languages';
  import { t } from '../i18n';
  import CopyButton from './CopyButton.svelte';
  import { highlight } from './highlight';
  import Spans from './Spans.svelte';

  interface Props {
    code: string;
    /** The fence's info string. */
    info: string;
    /** Code that is still arriving stays plain, so that it is parsed only once. */
    growing?: boolean;
  }

  const { code, info, growing = false }: Props = $props();

  const language = $derived(info.split(/[\s:,{]/, 1)[0] ?? '');
  let support = $state.raw<LanguageSupport>();
  const lineBreak = { text: '\n', classes: '' };
  // Derived, so that a new block with the same code is not parsed again.
  const source = $derived(code);
  const spans = $derived(
    support &&
      highlight(source, support)
        .flatMap((line) => [...line, lineBreak])
        .slice(0, -1),
  );

  /** A long reply has dozens of blocks, too many to colour in the frame in which it scrolls into view. */
  function colourOnceSeen(block: Element): (() => void) | undefined {
    if (!language || growing) return;
    const name = language;
    const observer = new IntersectionObserver((changes) => {
      if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      void loadLanguageNamed(name).then((loaded) => (support = loaded));
    });
    observer.observe(block);
    return () => observer.disconnect();
  }
</script>

<div class="bg-sunken rounded-md border" {@attach colourOnceSeen}>
  <div class="text-muted flex items-center justify-between pt-0.5 pr-0.5 pl-2.5 text-xs">
    <span class="truncate">{language}</span>
    <CopyButton text={code} label={t('Copy code')} />
  </div>
  <pre class="px-2.5 pb-2 font-mono text-sm wrap-anywhere whitespace-pre-wrap [tab-size:4]">{#if spans}<Spans
        {spans}
      />{:else}{code}{/if}</pre>
</div>
