import { readSettings } from "../../src/server/settings.ts";

/** What the server makes of a nonsense value. That shows that it reads the variable, and how. */
function ruleOf(variable: string): string | undefined {
  try {
    const read = readSettings({}, { [variable]: "a ?" });
    return JSON.stringify(read) === JSON.stringify(readSettings({}, {})) ? undefined : "any text";
  } catch (error) {
    return (error as Error).message.replace(`${variable}: `, "");
  }
}

function describeSetting(option: string, usual: unknown): string {
  const variable = option.replace("limits.", "limit_").replace(/[A-Z]/g, "_$&").toUpperCase();
  const rule = ruleOf(variable);
  const value = usual === undefined ? "" : ` = ${JSON.stringify(usual)}`;
  return rule ? `${variable} (${option})${value}: ${rule}` : `(${option})${value}`;
}

/** Each setting's variable, its name in code, its default, and what it takes. */
export function describeSettings(): string[] {
  const { limits, ...settings } = readSettings({}, {});
  return [
    ...Object.entries(settings).map(([name, usual]) => describeSetting(name, usual)),
    ...Object.entries(limits).map(([name, usual]) => describeSetting(`limits.${name}`, usual)),
  ];
}
