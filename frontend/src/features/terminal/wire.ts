import { backend } from '$lib/backend';
import { notices } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';

/** Resolves once the screen has taken the output in. */
type Show = (output: Uint8Array, replay: boolean) => Promise<void>;

const toBytes = (base64: string): Uint8Array => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

/** One terminal's traffic. Calls may overtake each other, so each kind has one under way at a time. */
export class Wire {
  #offset = 0;
  #input = '';
  #size = { columns: 0, rows: 0 };
  #closed = false;

  constructor(
    private readonly id: string,
    private readonly show: Show,
  ) {}

  /** Reads all new output. Reading no faster than the screen shows is what holds a flooding program back. */
  catchUp(): void {
    this.#read().catch(notices.report);
  }

  sendText(text: string): void {
    this.sendBytes(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''));
  }

  /** Each character stands for a byte. */
  sendBytes(bytes: string): void {
    this.#input += bytes;
    this.#write().catch(notices.report);
  }

  resize(columns: number, rows: number): void {
    this.#size = { columns, rows };
    this.#resize().catch(notices.report);
  }

  close(): void {
    this.#closed = true;
  }

  #read = coalesced(async () => {
    for (let more = true; more;) {
      const { data, end, replay } = await backend.terminal.Read(this.id, this.#offset);
      if (this.#closed) return;
      this.#offset = end;
      await this.show(toBytes(data), replay);
      more = data !== '';
    }
  });

  #write = coalesced(() => {
    const input = btoa(this.#input);
    this.#input = '';
    return backend.terminal.Write(this.id, input);
  });

  #resize = coalesced(() => backend.terminal.Resize(this.id, this.#size.columns, this.#size.rows));
}
