// Loaded with the first terminal, since xterm.js is large.
import { FitAddon } from '@xterm/addon-fit';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { Terminal } from '@xterm/xterm';
import type { TerminalTab } from '$lib/backend';
import { commands } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { byPlace, goesToWindow, isAnswer } from './keys';
import { lastScreenful } from './lines';
import { makeLinksClickable, openLastLink } from './linking';
import { currentTheme, fontFamily, onThemeChange } from './looks';
import { takeOverPastes } from './paste';
import './screen.css';
import { Wire } from './wire';

const onMac = navigator.userAgent.includes('Macintosh');
const hideCursor = '\x1b[?25l';

Terminal.strings.promptLabel = t('Terminal input');
Terminal.strings.tooMuchOutput = t('Too much output to announce. Go through the lines to read it.');

/** Cells are measured once, so the font must be there first. */
export async function loadFont(): Promise<void> {
  await document.fonts.load(`12px ${fontFamily()}`, 'Wя').catch(() => undefined);
}

/** What one terminal shows. It lives on while it is out of sight. */
export class Screen {
  readonly terminal: Terminal;
  readonly wire: Wire;
  readonly #element = document.createElement('div');
  readonly #fit = new FitAddon();
  readonly #stopTheming: () => void;
  /** Old output is shown at its old size, and its questions get no second answer. */
  #replaying: boolean;

  constructor(private readonly tab: TerminalTab) {
    const terminal = (this.terminal = new Terminal({
      ...(tab.job ? { convertEol: true, disableStdin: true } : { cols: tab.columns, rows: tab.rows }),
      allowProposedApi: true,
      fontFamily: fontFamily(),
      lineHeight: 1.1,
      minimumContrastRatio: 4.5,
      overviewRuler: { width: 8 },
      scrollback: 5000,
      theme: currentTheme(),
    }));
    this.#replaying = !tab.job;
    this.#element.className = 'h-full';
    this.#stopTheming = onThemeChange(() => (terminal.options.theme = currentTheme()));
    this.wire = new Wire(tab.id, (output, replay) => this.#show(output, replay));

    terminal.loadAddon(this.#fit);
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = '11';
    terminal.attachCustomKeyEventHandler((event) => this.#takes(event));
    terminal.onData((input) => (this.#replaying && isAnswer(input)) || this.wire.sendText(input));
    terminal.onBinary((input) => this.wire.sendBytes(input));
    terminal.onResize(({ cols, rows }) => this.wire.resize(cols, rows));
    makeLinksClickable(terminal, tab.id);
    takeOverPastes(terminal, this.#element);
    if (tab.job) terminal.write(hideCursor);
  }

  /** Shows it in an element, until the returned function is called. */
  attach(host: HTMLElement): () => void {
    host.append(this.#element);
    if (!this.terminal.element) this.terminal.open(this.#element);
    const observer = new ResizeObserver(() => this.#refit());
    observer.observe(host);
    this.#refit();
    this.wire.catchUp();
    return () => {
      observer.disconnect();
      this.#element.remove();
    };
  }

  configure(fontSize: number, screenReaderMode: boolean): void {
    this.terminal.options = { fontSize, screenReaderMode };
    this.#refit();
  }

  /** The selection, or else the last screenful. */
  excerpt(): string {
    return this.terminal.getSelection() || lastScreenful(this.terminal);
  }

  openLastLink(): Promise<void> {
    return openLastLink(this.terminal, this.tab.id);
  }

  dispose(): void {
    this.wire.close();
    this.#stopTheming();
    this.terminal.dispose();
  }

  #refit(): void {
    // A panel that is opening has no height yet.
    if (!this.#replaying && this.#element.clientHeight > 20) this.#fit.fit();
  }

  async #show(output: Uint8Array, replay: boolean): Promise<void> {
    const caughtUp = this.#replaying && !replay;
    this.#replaying = replay && !this.tab.job;
    if (caughtUp) this.#refit();
    if (output.length > 0) await new Promise<void>((parsed) => this.terminal.write(output, parsed));
  }

  /** Whether xterm.js should handle a key. What it leaves goes on to the window's commands. */
  #takes(event: KeyboardEvent): boolean {
    if (event.type !== 'keydown') return true;
    const command = commands.forKey(event);
    if (command && goesToWindow(command.id, event)) return false;
    // Of a job's keys, only those that scroll are the terminal's.
    if (this.tab.job) return event.shiftKey && event.key.startsWith('Page');
    const input = byPlace(event, onMac);
    if (input === undefined) return true;
    event.preventDefault();
    this.terminal.input(input);
    return false;
  }
}
