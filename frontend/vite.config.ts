import { fileURLToPath } from 'node:url';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [tailwindcss(), svelte()],
  resolve: {
    alias: {
      $lib: fileURLToPath(new URL('src/lib', import.meta.url)),
      $features: fileURLToPath(new URL('src/features', import.meta.url)),
    },
    conditions: process.env.VITEST ? ['browser'] : undefined,
  },
  // Inlined fonts would need `data:` in the content security policy.
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  // That pool loads jsdom once for each worker, not for each file.
  test: { include: ['{src,locale-check}/**/*.test.ts'], environment: 'jsdom', pool: 'vmThreads' },
});
