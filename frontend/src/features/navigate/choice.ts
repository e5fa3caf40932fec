import type { LucideIcon } from '@lucide/svelte';

/** A row of the quick input. Marks are the offsets of the letters that were typed. */
export interface Choice {
  label: string;
  labelMarks?: readonly number[];
  detail?: string;
  detailMarks?: readonly number[];
  icon?: LucideIcon;
  /** Names the group that begins with this row. */
  heading?: string;
  /** The command whose keys are shown. */
  command?: string;
  checked?: boolean;
  /** Shows where it leads, while it is only selected. */
  peek?: () => void;
  accept: () => unknown;
}

export interface Listing {
  choices: Choice[];
  /** Says why there are no rows, or which are missing. */
  note?: string;
}

/** One use of the quick input, chosen by the first character typed. */
export interface Mode {
  prefix: string;
  name: string;
  /** Called once for each opening. What it returns is called for each text. */
  begin: () => (text: string) => Listing | Promise<Listing>;
}

export const mostChoices = 100;

export function onlyNote(note: string): Listing {
  return { choices: [], note };
}
