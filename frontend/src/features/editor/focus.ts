let last: HTMLElement | undefined;

function outsideMenus(target: EventTarget | null): target is HTMLElement {
  return target instanceof Element && !target.closest('[role=menubar], [role=menu]');
}

/** What has the focus, or had it before a menu took it. */
export function lastFocused(): HTMLElement | undefined {
  return last?.isConnected ? last : undefined;
}

export function followFocus(): void {
  document.addEventListener('focusin', ({ target }) => {
    if (outsideMenus(target)) last = target;
  });
  // A click on plain text takes the focus away and gives it to nothing.
  document.addEventListener('mousedown', ({ target }) => {
    if (outsideMenus(target) && !last?.contains(target)) last = undefined;
  });
}
