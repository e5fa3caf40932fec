import { backend, onPush, type ServerStatus } from '$lib/backend';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import { baseName } from '$lib/paths';
import { coalesced } from '$lib/turns';
import { problems } from './problems.svelte';

/** The language servers that the project's files have called for. */
class Servers {
  all = $state.raw<ServerStatus[]>([]);
  #revision = 0;
  /** Counts fresh starts, so that an answer from before one is dropped. */
  #round = 0;

  of(path: string): ServerStatus | undefined {
    const name = baseName(path);
    const fits = (kind: string) => (kind.startsWith('.') ? name.toLowerCase().endsWith(kind) : name === kind);
    return this.all.find(({ kinds }) => kinds.some(fits));
  }

  runsFor(path: string): boolean {
    return this.of(path)?.state === 'running';
  }

  /** Keeps servers and problems up to date for one visit to a project, until the result is called. */
  watch(): () => void {
    const afresh = (): void => {
      this.#round++;
      this.#revision = 0;
    };
    const stops = [
      onPush('language', () => void this.#load()),
      onPush('resync', () => {
        afresh();
        void this.#load();
      }),
    ];
    void this.#load();
    return () => {
      for (const stop of stops) stop();
      afresh();
      this.all = [];
      problems.take([], { whole: true });
    };
  }

  readonly #load = coalesced(async () => {
    const [round, since] = [this.#round, this.#revision];
    // It fails only when the project or the backend has gone, which the window says by itself.
    const report = await backend.language.Report(since).catch(() => undefined);
    if (!report || round !== this.#round) return;
    this.#revision = report.revision;
    problems.take(report.files, { whole: since === 0 });
    if (JSON.stringify(report.servers) === JSON.stringify(this.all)) return;
    for (const server of report.servers) this.#tellOfFailure(server);
    this.all = report.servers;
  });

  /** A crash that a restart mends is not worth a notice. */
  #tellOfFailure({ name, state, detail }: ServerStatus): void {
    const before = this.all.find((server) => server.name === name);
    if (state === 'failed' && before && before.state !== 'failed')
      notices.report(t('{name} has stopped. Restart it from the status bar. {detail}', { name, detail }));
  }
}

export const servers = new Servers();
