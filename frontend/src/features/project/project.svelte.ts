import { backend, type ProjectInfo, type RecentProject } from '$lib/backend';

class Project {
  info = $state.raw<ProjectInfo>({ dir: '', name: '', branch: '', demoPrompt: '', problem: '' });
  /** The projects opened before, without the open one. */
  recent = $state.raw<RecentProject[]>([]);
  isOpen = $derived(this.info.dir !== '');
  /** Such as "shop — main". */
  title = $derived([this.info.name || 'Transom', this.info.branch].filter(Boolean).join(' — '));

  async loadRecent(): Promise<void> {
    this.recent = (await backend.project.Recent()).filter(({ dir }) => dir !== this.info.dir);
  }
}

export const project = new Project();
