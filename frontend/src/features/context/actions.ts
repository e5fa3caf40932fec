import type { LucideIcon } from '@lucide/svelte';
import Eye from '@lucide/svelte/icons/eye';
import EyeOff from '@lucide/svelte/icons/eye-off';
import Locate from '@lucide/svelte/icons/locate';
import Pencil from '@lucide/svelte/icons/pencil';
import Pin from '@lucide/svelte/icons/pin';
import PinOff from '@lucide/svelte/icons/pin-off';
import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
import { session } from '$features/session/session.svelte';
import { view } from '$features/timeline/view.svelte';
import type { Block, Edit } from '$lib/backend';
import { t } from '$lib/i18n';
import { editModule, editNotebook, editSummary } from './editing';
import { inspector } from './inspector.svelte';

export interface Action {
  icon: LucideIcon;
  label: string;
  run: () => unknown;
}

/** What the user has done to a block as things stand now, whichever step is shown. */
export function standingOf({
  kind,
  name = '',
  eventId,
}: Block): 'pinned' | 'dropped' | 'replaced' | undefined {
  if (kind === 'module' && inspector.transcript.modules[name]) return 'replaced';
  if (kind !== 'message') return undefined;
  if (inspector.pinned.has(eventId)) return 'pinned';
  return inspector.dropped.has(eventId) ? 'dropped' : undefined;
}

function messageActions(block: Block): Action[] {
  const standing = standingOf(block);
  const action = (icon: LucideIcon, label: string, edit: Edit): Action => ({
    icon,
    label,
    run: () => session.editContext(inspector.id, { edit, target: block.eventId }),
  });
  return [
    standing === 'pinned'
      ? action(PinOff, t('Release the pin'), 'release')
      : action(Pin, t('Pin, so that no compaction touches it'), 'pin'),
    standing === 'dropped'
      ? action(Eye, t('Release, so that it is sent again'), 'release')
      : action(EyeOff, t('Drop, leaving a stub'), 'drop'),
  ];
}

function moduleActions(block: Block): Action[] {
  const { name = '', text } = block;
  const replace = { icon: Pencil, label: t('Replace for this session'), run: () => editModule(name, text) };
  const reset = {
    icon: RotateCcw,
    label: t('Reset the module'),
    run: () => session.editContext(inspector.id, { edit: 'module', name }),
  };
  return standingOf(block) ? [reset, replace] : [replace];
}

function editsOf(block: Block): Action[] {
  const { kind, name, eventId } = block;
  if (kind === 'message' && eventId > 0) return messageActions(block);
  if (kind === 'module') return moduleActions(block);
  if (kind === 'section' && name === 'notebook')
    return [{ icon: Pencil, label: t('Edit the notebook'), run: editNotebook }];
  const archive = inspector.overview.value?.compactions.find((each) => each.eventId === eventId);
  if (kind !== 'summary' || !archive?.current) return [];
  return [{ icon: Pencil, label: t('Edit the summary'), run: () => editSummary(archive) }];
}

/** A block that has no row of its own, such as a section of the tail, leads to the moment when it was written. */
export function actionsOf(block: Block): Action[] {
  const locate = {
    icon: Locate,
    label: t('Show in the timeline'),
    run: () => view.reveal(block.eventId, session.inspected),
  };
  return [...(session.elsewhere ? [] : editsOf(block)), ...(block.eventId > 0 ? [locate] : [])];
}
