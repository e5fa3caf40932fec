import { tabs } from '$features/editor/tabs.svelte';
import { backend } from '$lib/backend';
import { onPathsDropped } from '$lib/backend/wails';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';

type OpenFolder = (dir: string) => Promise<boolean>;

async function open(paths: string[], openFolder: OpenFolder): Promise<void> {
  const { folders, files, others } = await backend.window.SortDropped(paths);
  const [folder, ...moreFolders] = folders;
  for (const file of files) await tabs.openFile(file);
  for (const dir of moreFolders) await backend.window.OpenNew(dir);
  if (folder) await openFolder(folder);
  else if (others[0])
    notices.report(t('{path} is not in the open folder. Drop its folder to open that.', { path: others[0] }));
}

/** Opens the folders and the project's files that are dropped where no part of the page takes them. */
export function acceptDrops(openFolder: OpenFolder): void {
  let fromPage = false;
  // The paths come from Go, apart from the drop event, so the last move decides whose they are.
  let ours = false;
  document.addEventListener('dragstart', (event) => (fromPage = !event.defaultPrevented));
  // A dragend is lost with its element; the pointer moves freely only once a drag is over.
  for (const type of ['dragend', 'pointermove'])
    window.addEventListener(type, () => (fromPage = false), { capture: true, passive: true });
  // A move onto another element is a dragenter with no dragover.
  for (const type of ['dragenter', 'dragover'] as const) {
    window.addEventListener(type, () => (ours = false), { capture: true });
    document.addEventListener(type, (event) => {
      const types = event.dataTransfer?.types ?? [];
      const hasPaths = types.includes('Files') || types.includes('text/uri-list');
      ours = hasPaths && !fromPage && !event.defaultPrevented;
      if (ours) event.preventDefault();
    });
  }
  // Early, or an editor would insert the address as text.
  window.addEventListener('drop', (event) => ours && event.preventDefault(), { capture: true });
  onPathsDropped((paths) => {
    if (ours) open(paths, openFolder).catch(notices.report);
  });
}
