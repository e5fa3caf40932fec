import { session } from '$features/session/session.svelte';
import { eventsOf } from '$features/session/transcript';
import type { Todo } from '$lib/backend';
import { commands, inMenu } from '$lib/commands.svelte';
import { t } from '$lib/i18n';

/** The task list of the session whose timeline is on screen. */
class Todos {
  /** The session whose list is unfolded. */
  #opened = $state<string>();
  /** Set until the field for a new item has taken the focus. */
  wantsFocus = $state(false);

  readonly items = $derived(
    (session.viewed && eventsOf(session.viewed.transcript, 'todos_updated').at(-1)?.data.items) ?? [],
  );

  get open(): boolean {
    return this.#opened !== undefined && this.#opened === session.viewed?.id;
  }

  set open(open: boolean) {
    this.#opened = open ? session.viewed?.id : undefined;
  }

  /** The items that one still waits for. */
  blockersOf({ status, dependsOn = [] }: Todo): Todo[] {
    if (status === 'done') return [];
    return this.items.filter((each) => each.status !== 'done' && dependsOn.includes(each.id));
  }
}

export const todos = new Todos();

export const todoCommands = inMenu('Agent', [
  {
    id: 'todos.add',
    title: t('Add to the Task List…'),
    group: 'mode',
    enabled: () => session.id !== '' && !session.elsewhere,
    run: async () => {
      await commands.run('view.agent');
      todos.open = todos.wantsFocus = true;
    },
  },
]);
