// WebKitGTK binds no key to undo, and browsers keep one history for the whole page, so that undoing
// in one field can change another. Each plain field therefore gets a history of its own.
import { matchesShortcut } from '$lib/shortcut';
import type { Editable } from './editable';

type FieldElement = HTMLInputElement | HTMLTextAreaElement;

interface Snapshot {
  value: string;
  start: number;
  end: number;
}

const maxSteps = 200;
const keystroke = /^(insertText|deleteContent)|Composition/;

class Field implements Editable {
  readonly #element: FieldElement;
  #past: Snapshot[] = [];
  #future: Snapshot[] = [];
  #afterLastEdit: Snapshot;
  #lastKind = '';
  /** Becomes a step once the edit that was announced has happened. */
  #pending?: Snapshot;

  constructor(element: FieldElement) {
    this.#element = element;
    this.#afterLastEdit = this.#now;
  }

  get writable(): boolean {
    return !this.#element.readOnly;
  }

  get selected(): string {
    const { value, start, end } = this.#now;
    return this.#element.type === 'password' ? '' : value.slice(start, end);
  }

  get canUndo(): boolean {
    return !this.#replaced && this.#past.length > 0;
  }

  get canRedo(): boolean {
    return !this.#replaced && this.#future.length > 0;
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  selectAll(): void {
    this.#element.select();
  }

  replaceSelection(text: string): void {
    const { start, end } = this.#now;
    this.beforeEdit('replace');
    this.#element.setRangeText(text, start, end, 'end');
    this.#announce();
  }

  /** A run of like keystrokes in one place is one step. */
  beforeEdit(kind: string): void {
    const now = this.#now;
    if (this.#replaced) this.#past = [];
    const inPlace = now.start === now.end && now.end === this.#afterLastEdit.end && !this.#replaced;
    const continues =
      kind === this.#lastKind && keystroke.test(kind) && (inPlace || kind.includes('Composition'));
    this.#pending = continues ? undefined : now;
    this.#lastKind = kind;
  }

  afterEdit(): void {
    if (this.#pending) {
      this.#past = [...this.#past.slice(1 - maxSteps), this.#pending];
      this.#future = [];
    }
    this.#pending = undefined;
    this.#afterLastEdit = this.#now;
  }

  get #now(): Snapshot {
    const { value, selectionStart, selectionEnd } = this.#element;
    return { value, start: selectionStart ?? 0, end: selectionEnd ?? 0 };
  }

  /** Whether the app has put other text in the field, to which the history does not apply. */
  get #replaced(): boolean {
    return this.#element.value !== this.#afterLastEdit.value;
  }

  #travel(from: Snapshot[], to: Snapshot[]): void {
    const snapshot = this.#replaced ? undefined : from.pop();
    if (!snapshot) return;
    to.push(this.#now);
    this.#pending = undefined;
    this.#lastKind = '';
    this.#element.value = snapshot.value;
    this.#element.setSelectionRange(snapshot.start, snapshot.end);
    this.#announce();
  }

  #announce(): void {
    this.#element.dispatchEvent(new InputEvent('input', { bubbles: true }));
  }
}

const fields = new WeakMap<FieldElement, Field>();

/** The plain text field that an element is, if it is one. */
export function fieldOf(target: EventTarget | null | undefined): Field | undefined {
  const isInput = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (!isInput || target.selectionStart === null) return undefined;
  if (!fields.has(target)) fields.set(target, new Field(target));
  return fields.get(target);
}

function onKeyDown(event: KeyboardEvent): void {
  const field = fieldOf(event.target);
  if (!field || event.isComposing) return;
  if (matchesShortcut(event, 'Mod+KeyZ')) field.undo();
  else if (['Mod+Shift+KeyZ', 'Mod+KeyY'].some((keys) => matchesShortcut(event, keys))) field.redo();
  else return;
  event.preventDefault();
}

function onBeforeInput(event: InputEvent): void {
  const field = fieldOf(event.target);
  if (!field) return;
  // The system's own menus ask for undo in this way.
  if (event.inputType === 'historyUndo') field.undo();
  else if (event.inputType === 'historyRedo') field.redo();
  else return field.beforeEdit(event.inputType);
  event.preventDefault();
}

export function keepFieldHistories(): void {
  document.addEventListener('keydown', onKeyDown, true);
  document.addEventListener('beforeinput', onBeforeInput, true);
  document.addEventListener('input', ({ target }) => fieldOf(target)?.afterEdit(), true);
}
