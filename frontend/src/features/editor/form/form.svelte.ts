import { settings } from '$features/settings/settings.svelte';
import type { CodeStyle, Document, Form } from '$lib/backend';
import { detectIndentation, indentationOf, type Indentation } from './indentation';

export const asItIs: Form = { encoding: '', lineEnding: '' };

interface Source {
  readonly path: string;
  readonly base?: Document;
}

/** How a file is stored and laid out: what was found, and what the user chose instead. */
export class FileForm {
  style = $state.raw<CodeStyle>();
  /** The encoding to read the file in, or '' to have it detected. */
  readAs = $state('');
  /** What the next save converts the file to. */
  wanted = $state.raw(asItIs);
  chosenIndentation = $state.raw<Indentation>();
  chosenWrap = $state<boolean>();
  readonly #file: Source;

  constructor(file: Source) {
    this.#file = file;
  }

  readonly #detected = $derived.by(() => detectIndentation(this.#file.base?.text ?? ''));

  get indentation(): Indentation {
    const usual = Number(settings.value('editor.tabSize')) || 4;
    return this.chosenIndentation ?? indentationOf(this.#file.path, this.#detected, this.style, usual);
  }

  get wrap(): boolean {
    return this.chosenWrap ?? settings.value('editor.wordWrap') === 'true';
  }

  /** .editorconfig decides only what the file does not show yet. */
  get encoding(): string {
    const { base } = this.#file;
    const blank = base?.text === '' && base.encoding === 'UTF-8' && !this.readAs;
    return this.wanted.encoding || (blank && this.style?.newFile.encoding) || (base?.encoding ?? '');
  }

  get lineEnding(): string {
    const { base } = this.#file;
    const blank = !base?.text.includes('\n');
    return this.wanted.lineEnding || (blank && this.style?.newFile.lineEnding) || (base?.lineEnding ?? '');
  }

  /** Whether the user has chosen a form that the file does not have yet. */
  get changed(): boolean {
    const { encoding, lineEnding } = this.conversion;
    return Boolean((this.wanted.encoding && encoding) || (this.wanted.lineEnding && lineEnding));
  }

  get conversion(): Form {
    const { base } = this.#file;
    return {
      encoding: this.encoding === base?.encoding ? '' : this.encoding,
      lineEnding: this.lineEnding === base?.lineEnding ? '' : this.lineEnding,
    };
  }

  /** For a file that is gone, and so can't say how it was stored. */
  get whole(): Form {
    return { encoding: this.encoding, lineEnding: this.lineEnding === 'mixed' ? '' : this.lineEnding };
  }

  /** Takes note of a save, for which `wanted` was wanted. */
  saved({ encoding }: Form, wanted: Form): void {
    // Detection is only sure of UTF-8 and of a byte order mark.
    if (encoding) this.readAs = /^UTF-8|BOM$/.test(encoding) ? '' : encoding;
    if (this.wanted === wanted) this.wanted = asItIs;
  }

  takeOver({ style, readAs, wanted, chosenIndentation, chosenWrap }: FileForm): void {
    Object.assign(this, { style, readAs, wanted, chosenIndentation, chosenWrap });
  }
}
