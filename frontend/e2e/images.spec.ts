import { expect } from './fixtures';
import { test } from './support/agent';

test('a pasted or dropped image is shown, can be removed, and reaches the model', async ({
  app,
  agent,
  model,
  page,
}) => {
  await model.script({ text: 'A red square.' });
  await app.start();
  const offer = (how: 'paste' | 'drop', colour: string) =>
    agent.composer.evaluate(
      async (field, [how, colour]) => {
        const canvas = new OffscreenCanvas(120, 80);
        const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
        pen.fillStyle = colour;
        pen.fillRect(0, 0, 120, 80);
        const data = new DataTransfer();
        data.items.add(new File([colour === 'none' ? 'words' : await canvas.convertToBlob()], 'a.png'));
        const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
        field.dispatchEvent(how === 'paste' ? new ClipboardEvent(how, init) : new DragEvent(how, init));
      },
      [how, colour] as const,
    );
  const attached = page.getByRole('list', { name: 'Attached images' });

  await agent.composer.fill('What is this?');
  await offer('drop', 'none');
  await expect(page.getByText('it is not a PNG')).toBeVisible();
  await offer('paste', 'red');
  await expect(attached.getByRole('img')).toHaveCount(1);
  await offer('drop', 'blue');
  await expect(attached.getByRole('img')).toHaveCount(2);
  await app.expectAccessible();
  await attached.getByRole('button').last().click();
  await expect(agent.composer).toHaveValue(/^What is this\? \[image \w{10}\] $/);

  await agent.composer.press('Enter');
  await agent.expectShown('A red square.');
  await expect(attached).toBeHidden();
  expect(JSON.stringify(await model.requests()).match(/data:image\/png/g)).toHaveLength(1);
  await agent.button(/^Enlarge image/).click();
  await expect(page.getByRole('dialog')).toContainText('As sent, 120 × 80');
  await expect(page.getByRole('dialog').getByRole('img')).toBeVisible();
  await app.expectAccessible();
});
