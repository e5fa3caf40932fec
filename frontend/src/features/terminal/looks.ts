import type { ITheme } from '@xterm/xterm';

function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export const fontFamily = (): string => token('font-mono');

/** The theme in force, from the design tokens. */
export function currentTheme(): ITheme {
  const color = (name: string): string => token(`color-${name}`);
  const dark = document.documentElement.dataset.theme === 'dark';
  return {
    background: color('surface'),
    foreground: color('ink'),
    cursor: color('accent'),
    cursorAccent: color('on-accent'),
    selectionBackground: `${color('accent')}50`,
    selectionInactiveBackground: `${color('muted')}40`,
    scrollbarSliderBackground: color('line-strong'),
    scrollbarSliderHoverBackground: color('muted'),
    scrollbarSliderActiveBackground: color('muted'),
    overviewRulerBorder: color('surface'),
    black: color(dark ? 'raised' : 'ink'),
    red: color('danger'),
    green: color('success'),
    yellow: color('warning'),
    blue: color('accent'),
    magenta: color('syntax-keyword'),
    cyan: color('syntax-type'),
    white: color(dark ? 'ink' : 'line-strong'),
    brightBlack: color('muted'),
    brightRed: color('danger'),
    brightGreen: color('syntax-string'),
    brightYellow: color('syntax-constant'),
    brightBlue: color('syntax-name'),
    brightMagenta: color('zone-prefix'),
    brightCyan: color('zone-history'),
    brightWhite: color(dark ? 'ink' : 'surface'),
  };
}

/** Calls back at each change of theme, until the returned function is called. */
export function onThemeChange(changed: () => void): () => void {
  const observer = new MutationObserver(changed);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  return () => observer.disconnect();
}
