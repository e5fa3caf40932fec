import type { Attachment } from 'svelte/attachments';
import { pieceFor } from '$features/composer/pieces';
import { draft } from '$features/session/draft.svelte';
import { backend } from '$lib/backend';
import { t } from '$lib/i18n';
import { messageOf } from '$lib/notices.svelte';

const maxBytes = 30 << 20;

function base64Of(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,/, ''));
    reader.onerror = () => reject(new Error(t('The file can’t be read.')));
    reader.readAsDataURL(file);
  });
}

async function attach(files: Blob[] | Promise<Blob[]>): Promise<void> {
  // A message that went now would go without them.
  draft.sending = true;
  try {
    for (const file of await files) {
      if (file.size > maxBytes) throw new Error(t('An image may have 30 MB. Attach a smaller one.'));
      draft.append(await backend.images.Keep(await base64Of(file)));
    }
  } catch (reason) {
    draft.failure = messageOf(reason);
  } finally {
    draft.sending = false;
  }
}

/** WebKitGTK leaves an image out of the paste event, but lets the page read it during one. */
async function clipboardImages(): Promise<Blob[]> {
  const items = await navigator.clipboard.read().catch(() => []);
  return Promise.all(
    items.filter((item) => item.types.includes('image/png')).map((item) => item.getType('image/png')),
  );
}

function paste(event: ClipboardEvent): void {
  const data = event.clipboardData;
  // Text from an office program comes with a picture of itself.
  if (!data || data.getData('text/plain')) return;
  event.preventDefault();
  void attach(data.files.length > 0 ? [...data.files] : clipboardImages());
}

/** The paths of dropped files, where the engine gives those in place of the files. */
function droppedPaths(data: DataTransfer): string[] {
  const addresses = `${data.getData('text/uri-list')}\n${data.getData('text/html')}`.match(
    /file:\/\/[^\s"<]+/g,
  );
  return [...new Set(addresses)].map((address) => decodeURIComponent(new URL(address).pathname));
}

const carriesFiles = (event: DragEvent): boolean =>
  event.dataTransfer?.types.some((type) => type === 'Files' || type === 'text/uri-list') ?? false;

/** Lets the composer take images by paste and by drop. */
export const acceptImages: Attachment<HTMLElement> = (element) => {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  // A file that misses the composer would otherwise replace the page.
  for (const type of ['dragover', 'drop'] as const)
    window.addEventListener(type, (event) => carriesFiles(event) && event.preventDefault(), options);
  const hover = (event: DragEvent): void => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    element.toggleAttribute('data-dropping', event.type !== 'dragleave' && event.type !== 'drop');
  };
  const drop = (event: DragEvent): void => {
    hover(event);
    const data = event.dataTransfer;
    if (!data || !carriesFiles(event)) return;
    if (data.files.length > 0) void attach([...data.files]);
    else for (const path of droppedPaths(data)) draft.append(pieceFor(path, false));
  };
  element.addEventListener('paste', paste, options);
  for (const type of ['dragenter', 'dragover', 'dragleave'] as const)
    element.addEventListener(type, hover, options);
  element.addEventListener('drop', drop, options);
  return () => listening.abort();
};
