import { recall, remember } from '$lib/remembered';

const key = 'agent.history';
const maxMessages = 100;
/** The window loads them all as it starts. */
const maxCharacters = 100_000;

/** What the user has sent in this project, the newest first. */
export function sentMessages(): string[] {
  return recall(key, []);
}

export function noteSent(text: string): void {
  let room = maxCharacters;
  if (text.length > room / 2) return;
  const all = [text, ...sentMessages().filter((each) => each !== text)].slice(0, maxMessages);
  remember(
    key,
    all.filter(({ length }) => (room -= length) >= 0),
    'project',
  );
}

export function forgetSent(): void {
  remember(key, [], 'project');
}

/** The message before or after the one in the field, or nothing if the user has written there. */
export function neighbourOf(text: string, shown: string | undefined, older: boolean): string | undefined {
  if (text !== '' && text !== shown) return undefined;
  const all = ['', ...sentMessages()];
  return all[all.indexOf(text) + (older ? 1 : -1)];
}
