/** One derived fact: `subject` has `property`. Add fields of your own, such as its source. */
export interface Rule {
  readonly subject: string | number;
  readonly property: string;
}

/** The rules in force at one moment. It is not state: query it, drop it and compile again. */
export interface RuleTable<R extends Rule = Rule> {
  /** Every rule, in the order given. */
  readonly rules: readonly R[];
  /** Whether some rule gives the subject this property. */
  has(subject: R["subject"], property: R["property"]): boolean;
  /** The rules about a subject, or only those that give it one property, in the order given. */
  about(subject: R["subject"], property?: R["property"]): readonly R[];
  /** The subjects that have a property, each once. */
  subjectsWith(property: R["property"]): R["subject"][];
}

/**
 * Indexes the rules that were just read from the state. A table cannot be patched, so a rule
 * whose source is gone cannot linger.
 */
export function compileRules<R extends Rule>(found: Iterable<R>): RuleTable<R> {
  const rules = [...found];
  const bySubject = new Map<R["subject"], R[]>();
  for (const rule of rules) {
    const others = bySubject.get(rule.subject);
    if (others) others.push(rule);
    else bySubject.set(rule.subject, [rule]);
  }
  const has: RuleTable<R>["has"] = (subject, property) =>
    bySubject.get(subject)?.some((rule) => rule.property === property) ?? false;
  return {
    rules,
    has,
    about(subject, property) {
      const all = bySubject.get(subject) ?? [];
      return property === undefined ? all : all.filter((rule) => rule.property === property);
    },
    subjectsWith: (property) => [...bySubject.keys()].filter((subject) => has(subject, property)),
  };
}
