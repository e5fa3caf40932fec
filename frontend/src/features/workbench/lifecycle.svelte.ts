import { acceptDrops } from '$features/desktop/drops';
import { keepLinksOutside } from '$features/desktop/links';
import { tabs } from '$features/editor/tabs.svelte';
import { keepUnsaved } from '$features/editor/unsaved.svelte';
import { tell } from '$features/extensions/news';
import { reviveKnowledge } from '$features/knowledge/open';
import { project } from '$features/project/project.svelte';
import { session } from '$features/session/session.svelte';
import { open as openSession } from '$features/sessions/actions';
import { settings } from '$features/settings/settings.svelte';
import { setup } from '$features/setup/setup.svelte';
import { reviveTask } from '$features/tasks/open';
import { backend, isDesktop, onPush, type ProjectInfo } from '$lib/backend';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { messageOf, notices } from '$lib/notices.svelte';
import { coveredBy, root } from '$lib/paths';
import { flushRemembered, loadRemembered } from '$lib/remembered';
import { coalesced, queue } from '$lib/turns';
import { layout } from './layout.svelte';
import { mayLeave } from './leaving';

const projectSettingsFile = '.transom/settings.json';
const sessionWaitMs = 40;

function reloadSettings(): void {
  settings.load().catch(notices.report);
}

/** Takes the window from its start, through changes of project, to its end. */
class Lifecycle {
  /** Why the window could not start. */
  failure = $state('');
  /** Counts the projects entered. The panels are built anew for each. */
  visit = $state(0);

  // Changes of project and checks on it take turns, so that neither sees the other half done.
  #enqueue = queue();
  #sessionRestored: Promise<void> | undefined;

  async start(): Promise<void> {
    // Also a window that fails to start has to close.
    onPush('closing', ({ text }) => void this.#close(text).catch(notices.report));
    onPush('show', ({ text = '' }) => void this.#show(text).catch(notices.report));
    try {
      await this.#enter(await backend.project.Info());
    } catch (reason) {
      this.failure = messageOf(reason);
      return;
    }
    layout.restore();
    setup.offerOnce();
    this.#listen();
    // With its session chosen, the composer is part of the first paint. The log loads after that.
    await Promise.race([this.#sessionRestored, new Promise((resolve) => setTimeout(resolve, sessionWaitMs))]);
  }

  /**
   * Resolves with whether the folder is now open, here or in the window that had it already.
   * Rejects if it can't be opened.
   */
  open = async (dir: string): Promise<boolean> =>
    (await backend.window.Raise(dir)) || this.#change(() => backend.project.Open(dir));

  openDemo(): Promise<boolean> {
    return this.#change(() => backend.project.OpenDemo());
  }

  async quit(): Promise<void> {
    if (this.visit > 0 && !(await mayLeave('closing'))) return;
    await flushRemembered();
    await backend.window.Quit();
  }

  /** The window may also go on in the tray ('hidden'), or have nobody to ask ('now'). */
  async #close(how?: string): Promise<void> {
    if (!how) return this.quit();
    if (this.visit > 0) await Promise.all([keepUnsaved().catch(notices.report), flushRemembered()]);
    if (how === 'now') await backend.window.Quit();
  }

  async #show(id: string): Promise<void> {
    // Until the sessions are restored, the backend holds the request for that.
    if (!this.#sessionRestored) return;
    await this.#sessionRestored;
    await backend.sessions.TakeRequested();
    await Promise.all([openSession(id), session.list()]);
  }

  async #change(open: () => Promise<ProjectInfo>): Promise<boolean> {
    if (!(await mayLeave('changing project'))) return false;
    await this.#enqueue(async () => {
      await flushRemembered();
      await this.#enter(await open());
    });
    return true;
  }

  async #enter(info: ProjectInfo): Promise<void> {
    await Promise.all([loadRemembered(), settings.leaveSession()]);
    project.info = info;
    tabs.restore((id) => reviveTask(id) ?? reviveKnowledge(id));
    if (project.isOpen) this.#sessionRestored = session.restore();
    if (project.isOpen && info.problem) notices.report(info.problem);
    this.visit++;
    await project.loadRecent().catch(notices.report);
  }

  #listen(): void {
    onPush('settings', reloadSettings);
    onPush('files', ({ paths = [] }) => this.#catchUp(paths));
    onPush('resync', () => this.#catchUp([root]));
    onPush('notice', ({ text = '' }) => tell(text));
    if (isDesktop) {
      acceptDrops(this.open);
      keepLinksOutside();
    }
    // No push tells of what a terminal or another window did to the branch, the settings or the project.
    window.addEventListener('focus', () => this.#catchUp([root]));
  }

  #catchUp(changed: string[]): void {
    if (coveredBy(changed)(projectSettingsFile)) reloadSettings();
    // The files wait for the check, or they might be read from another project.
    this.#checkProject().then(() => tabs.refresh(changed), notices.report);
  }

  #checkProject = coalesced(async () => {
    const info = await backend.project.Info();
    if (info.dir === project.info.dir) project.info = info;
    else if (await this.#mayFollow(info)) await this.#enter(info);
    else await this.#goBack();
  }, this.#enqueue);

  async #goBack(): Promise<void> {
    await backend.project.Open(project.info.dir);
    // New panels tell the backend again what to watch and what is unsaved.
    this.visit++;
  }

  /** All browser tabs of one `transom serve` share its project, and any of them can change it. */
  async #mayFollow(other: ProjectInfo): Promise<boolean> {
    if (tabs.unsaved.length === 0) return true;
    const follow = t('Discard and follow');
    const choice = await confirmation.ask({
      title: t('Another window opened {name}', { name: other.name }),
      detail: t('These files of {name} have unsaved edits.', { name: project.info.name }),
      items: tabs.unsaved.map(({ path }) => path),
      choices: [follow, t('Go back to them')],
    });
    return choice === follow;
  }
}

export const lifecycle = new Lifecycle();
