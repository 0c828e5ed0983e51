export { compileRules, type Rule, type RuleTable } from "./compile.ts";
