import { Remote } from '$features/context/remote.svelte';
import { settings } from '$features/settings/settings.svelte';
import { backend } from '$lib/backend';
import { describeAuto, describeSandbox } from './sandboxWords';

const keys = ['permission.mode', 'sandbox.mode', 'sandbox.network'];

/** Whether the commands of the session on screen run in a sandbox. The status bar keeps it up to date. */
class Sandbox {
  readonly state = new Remote(
    () => keys.map((key) => settings.value(key)).join(),
    (session) => backend.safety.Sandbox(session),
  );
  readonly words = $derived(this.state.value && describeSandbox(this.state.value));
  readonly inAuto = $derived(describeAuto(this.state.value, settings.value('sandbox.mode')));
}

export const sandbox = new Sandbox();
