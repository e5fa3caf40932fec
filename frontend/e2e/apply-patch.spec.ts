import { call, expect } from './fixtures';
import { test } from './support/agent';

const input = `*** Begin Patch
*** Update File: cart.js
*** Move to: src/cart.js
@@ export function total
-  return Math.floor(sum * 100);
+  return Math.round(sum * 100);
*** Add File: src/tax.js
+export const rate = 0.2;
*** Delete File: old.js
*** End Patch`;

test.use({
  files: {
    'cart.js': 'export function total(sum) {\n  return Math.floor(sum * 100);\n}\n',
    'old.js': 'var unused;\n',
  },
});

test('a patch of several files shows each diff before and after it is allowed', async ({
  app,
  agent,
  model,
  project,
}) => {
  await model.script({ calls: [call('apply_patch', { input })] }, { text: 'Tidied.' });
  await app.start();
  await agent.send('Tidy up.');

  const shown = ['cart.js → src/cart.js', 'Math.round', 'rate = 0.2', 'Deleted', 'var unused;'];
  for (const text of ['Change 3 files', ...shown]) await expect(agent.permission).toContainText(text);
  await expect(agent.button(/^Amend/)).toHaveCount(0);
  await app.expectAccessible();
  await agent.button(/^Allow/).click();

  await agent.expectShown('Tidied.');
  for (const text of shown) await expect(agent.timeline).toContainText(text);
  await expect(agent.timeline.getByText(/Changed \d files/)).toHaveCount(1);
  expect(project.read('src/cart.js')).toContain('Math.round');
});
