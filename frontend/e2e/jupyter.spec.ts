import { call, expect } from './fixtures';
import { test } from './support/agent';
import { workbench } from './support/workbench';

const name = 'sales.ipynb';
const dot =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const html = `<script>document.title = 'ran'</script><img src="/fetched.png" onerror="document.title = 'ran'">
  <table><thead><tr><th>month</th></tr></thead><tbody><tr><td>March</td></tr></tbody></table>`;

const note = (id: string, ...source: string[]) => ({ cell_type: 'markdown', id, metadata: {}, source });
const code = (id: string, source: string[], outputs: object[] = []) => ({
  cell_type: 'code',
  execution_count: outputs.length > 0 ? 7 : null,
  id,
  metadata: {},
  outputs,
  source,
});
const outputs = [
  { output_type: 'stream', name: 'stdout', text: `\x1b[32mloaded\x1b[0m\n${'row\n'.repeat(99)}` },
  { output_type: 'display_data', data: { 'text/html': html } },
  { output_type: 'display_data', data: { 'image/png': dot, 'text/plain': 'A plot' } },
  { output_type: 'error', ename: 'KeyError', evalue: 'b', traceback: ['\x1b[31mKeyError\x1b[0m: b'] },
];
const title = note('title', '# Sales\n', 'We fit $y_1 = x_1$.');
const rest = Array.from({ length: 998 }, (_, index) => code(`c${index}`, [`step(${index})`]));

/** As Jupyter saves it on Windows, with a byte order mark on top. */
function saved(...cells: object[]): string {
  const notebook = { cells: [...cells, ...rest], metadata: {}, nbformat: 4, nbformat_minor: 5 };
  return `\uFEFF${JSON.stringify(notebook, null, 1)}\n`.replaceAll('\n', '\r\n');
}

test.use({ files: { [name]: saved(title, code('load', ['import os'], outputs)) } });

test('a notebook is read and edited as cells, by the user and by the agent', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  const ui = workbench(page);
  const cell = (number: number) => page.getByRole('group', { name: new RegExp(`^Cell ${number}:`) });
  const source = (number: number) => ui.text(`Source of cell ${number}`);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const expectSaved = async (text: string) => {
    await press('Control+s');
    await expect.poll(() => project.read(name)).toBe(text);
  };
  await app.start();

  await test.step('cells and outputs', async () => {
    await ui.entry(name).dblclick();
    await expect(cell(1)).toBeFocused();
    await expect(cell(1).getByRole('heading', { name: 'Sales' })).toBeVisible();
    await expect(cell(1).locator('math msub')).toHaveCount(2);
    await expect(cell(2).locator('.tok-keyword')).toHaveText('import');
    await expect(cell(2).locator('.text-success')).toHaveText('loaded');
    for (const text of ['[7]', 'March', 'KeyError: b', 'Show 60 hidden lines'])
      await expect(cell(2)).toContainText(text);
    await expect(cell(2).getByRole('img')).toHaveAttribute('alt', 'A plot');
    expect(await page.title()).not.toBe('ran');
    await app.expectAccessible();
    await press('End');
    await expect(cell(1000)).toBeFocused();
    await expect(cell(1000)).toBeInViewport();
    expect(await page.locator('[data-cell]').count()).toBeLessThan(60);
  });

  const typed = code('load', ['import os\n', 'x = "é"'], outputs);
  await test.step('editing by keyboard, and undoing it', async () => {
    await press('Home', 'ArrowDown', 'Enter');
    await expect(source(2)).toBeFocused();
    await press('End', 'Enter');
    await page.keyboard.type('x = "é"');
    await press('Escape', 'Alt+ArrowUp');
    await expectSaved(saved(typed, title));
    await press('b', 'm', 'Enter');
    await page.keyboard.type('*new*');
    await press('Shift+Enter', 'Delete');
    await expect(cell(2).locator('em')).toHaveText('new');
    await expect(source(3)).toHaveText('step(0)');
    await app.menu('Edit', 'Undo');
    await expect(cell(3)).toContainText('Sales');
    await press('ArrowUp', 'd', 'd', 'Alt+ArrowUp');
    await expectSaved(saved(title, typed));
    await press('y', 'Control+z');
    await expect(ui.tab(/^sales.ipynb$/)).toBeVisible();
  });

  await test.step('unsaved cells outlive a crash', async () => {
    await source(2).click();
    await press('Control+End');
    await page.keyboard.type(' # kept');
    await expect
      .poll(async () => JSON.stringify(await app.call('Editor/Kept', project.dir)))
      .toContain('# kept');
    await app.restart('SIGKILL');
    await expect(source(2)).toContainText('# kept');
    await source(2).click();
    await press('Control+z');
    await expectSaved(saved(title, typed));
  });

  await test.step('the agent edits a cell', async () => {
    await model.script(
      { calls: [call('file_read', { path: name, limit: 2 })] },
      { calls: [call('notebook_edit', { path: name, cell_id: 'load', new_source: 'import sys' })] },
      { text: 'Changed.' },
    );
    await agent.send('Use sys.');
    await expect(agent.permission).toContainText('import sys');
    await agent.button(/^Allow/).click();
    await agent.expectShown('Changed.');
    await expect(source(2)).toHaveText('import sys');
    await expect(cell(2)).not.toContainText('March');
    expect(project.read(name)).toBe(saved(title, code('load', ['import sys'])));
  });

  await test.step('search hits and broken notebooks open as JSON', async () => {
    await press('Control+Shift+f');
    await page.keyboard.type('step(700)');
    await page.getByRole('treeitem', { name: /step\(700\)/ }).click();
    await expect(ui.text(name)).toContainText('"step(700)"');
    await ui.button('Cells').click();
    await expect(cell(703)).toBeFocused();
    await expect(cell(703)).toBeInViewport();
    project.write(name, '{\n "cells": [\n  oops\n ]\n}\n');
    await expect(ui.text(name)).toContainText('oops');
    await expect(page.getByText('Its JSON is wrong at line 3.')).toBeVisible();
  });
});
