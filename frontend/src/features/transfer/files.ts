// How a browser hands files to and from Go. The desktop window has native dialogs for that.
import { backend, type ImportOutcome } from '$lib/backend';
import { t } from '$lib/i18n';

/** In Base64, this is about all that one call may carry. */
const maxUploadMB = 45;

export function download(name: string, content: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(';base64,')[1] ?? '');
    reader.onerror = () =>
      reject(new Error(t('{name} can’t be read. Choose it again.', { name: file.name })));
    reader.readAsDataURL(file);
  });
}

export async function upload(file: File): Promise<ImportOutcome> {
  if (file.size > maxUploadMB * 2 ** 20)
    throw new Error(
      t('{name} is over {limit} MB. Import it with `transom import`.', {
        name: file.name,
        limit: maxUploadMB,
      }),
    );
  return backend.transfer.Upload(file.name, await base64Of(file));
}
