const focusable = [
  '.cm-content',
  'textarea',
  '[data-autofocus]',
  '[tabindex="0"]',
  'button:enabled:not([tabindex="-1"])',
];

function entranceOf(part: Element): HTMLElement | undefined {
  return focusable
    .flatMap((kind) => [...part.querySelectorAll<HTMLElement>(kind)])
    .find(
      (each) =>
        each.offsetParent && !each.closest('[inert]') && getComputedStyle(each).visibility === 'visible',
    );
}

/** Moves the focus to the next of the window's main parts, each marked `data-part`, that is on screen. */
export function focusPart(by: 1 | -1): void {
  const parts = [...document.querySelectorAll('[data-part]')].filter(entranceOf);
  const now = parts.findIndex((part) => part.contains(document.activeElement));
  const next = parts.at(now < 0 && by < 0 ? -1 : (now + by) % parts.length);
  if (next) entranceOf(next)?.focus({ focusVisible: true });
}
