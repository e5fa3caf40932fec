import type { Feed } from '$features/session/feed.svelte';
import { openCalls } from '$features/session/transcript';
import { activityOf } from '$features/timeline/activity';
import { summaryOf } from '$features/timeline/words';
import type { Status } from '$lib/backend';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';

export type ChildState = 'waiting' | 'working' | 'asking' | Status;

export const stateWords: Record<ChildState, string> = {
  waiting: t('Waiting for a place'),
  working: t('Working'),
  asking: t('Needs you'),
  done: t('Done'),
  cancelled: t('Stopped'),
  error: t('Failed'),
  limit: t('Reached a limit'),
  needs_input: t('Could not go on'),
};

/** "explorer: Find the callers". */
export function nameOf({ run }: Feed): string {
  return run ? t('{agent}: {title}', { agent: run.agent, title: said(run.title) }) : t('Sub-agent');
}

/** What a sub-agent is doing just now. */
export function actionOf({ transcript, asks }: Feed): string {
  const call = asks[0]?.call ?? openCalls(transcript).findLast(({ child }) => child === undefined);
  if (call) return call.question?.message ?? summaryOf(call);
  return activityOf(transcript);
}
