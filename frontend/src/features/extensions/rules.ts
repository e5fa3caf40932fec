export type Verdict = 'deny' | 'ask' | 'allow';

/** The strongest first. */
export const verdicts: Verdict[] = ['deny', 'ask', 'allow'];

export type Rules = Record<Verdict, string[]>;

export const sameRule = (one: string, other: string): boolean =>
  one.trim().toLowerCase() === other.toLowerCase();

/** As the gate reads a rule with no brackets: a name, a pattern with stars, or a server for all of its tools. */
function covers(written: string, tool: string): boolean {
  const [rule, name] = [written.trim().toLowerCase(), tool.toLowerCase()];
  if (!/^[\w*-]+$/.test(rule)) return false;
  if (rule.startsWith('mcp__') && name.startsWith(`${rule}__`)) return true;
  return rule.includes('*') ? new RegExp(`^${rule.replace(/\*+/g, '.*')}$`).test(name) : rule === name;
}

/** The rule that decides on a tool or a server. A destructive tool is allowed only by a rule with its very name. */
export function rulingOn(
  rules: Rules,
  name: string,
  destructive = false,
): { verdict: Verdict; rule: string; own: boolean } | undefined {
  for (const verdict of verdicts) {
    const own = rules[verdict].find((rule) => sameRule(rule, name));
    const wider = destructive && verdict === 'allow' ? [] : rules[verdict];
    const rule = own ?? wider.find((each) => covers(each, name));
    if (rule) return { verdict, rule, own: own !== undefined };
  }
  return undefined;
}
