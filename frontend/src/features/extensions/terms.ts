import type { SkillTerms } from '$lib/backend';
import { t } from '$lib/i18n';
import { listOf } from '$lib/i18n/list';

/** What a skill allows, limits and runs, in a phrase for each. */
export function termsInWords({
  allowed,
  limitsServers,
  servers,
  subagents,
  hooks,
  commands,
}: SkillTerms): string[] {
  const limits = [subagents?.agents, subagents?.mode, subagents?.tools].flatMap((limit) => limit || []);
  return [
    allowed?.length && t('Allows {rules}', { rules: listOf(allowed) }),
    limitsServers &&
      (servers?.length ? t('MCP servers: only {names}', { names: listOf(servers) }) : t('No MCP servers')),
    subagents?.forbidden
      ? t('No sub-agents')
      : limits.length && t('Sub-agents: only {limits}', { limits: listOf(limits) }),
    hooks?.length && t('Hooks: {events}', { events: listOf(hooks) }),
    commands?.length && t('Runs {commands}', { commands: listOf(commands) }),
  ].flatMap((term) => term || []);
}
