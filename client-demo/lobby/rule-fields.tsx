// A form for a game's rules options, made from their JSON Schema.
import type { GameInfo } from "facedown/client";
import { titleOf } from "../generic/words.ts";

/** What is read of one option's JSON Schema. */
export interface RuleSchema {
  type?: unknown;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
}

/** A game's rules options, by name. */
export const rulesOf = ({ rules }: GameInfo): [string, RuleSchema][] =>
  Object.entries((rules as { properties?: Record<string, RuleSchema> }).properties ?? {});

/** What an option is called. */
export const ruleTitle = (name: string, { title }: RuleSchema): string => title ?? titleOf(name);

/** Options share a form with the table's own settings, so their fields have a prefix. */
const fieldOf = (name: string) => `rules.${name}`;
const isNumber = ({ type }: RuleSchema) => type === "integer" || type === "number";

function Control({ name, schema, first }: { name: string; schema: RuleSchema; first: unknown }) {
  const shared = { name: fieldOf(name), "aria-describedby": schema.description && `about-${name}` };
  if (schema.enum) {
    return (
      <select {...shared}>
        {first === undefined && <option value="">Not set</option>}
        {schema.enum.map((option, at) => (
          <option key={String(option)} value={at} selected={option === first}>
            {/^[a-z]\w*$/.test(String(option)) ? titleOf(String(option)) : String(option)}
          </option>
        ))}
      </select>
    );
  }
  if (schema.type === "boolean") {
    return <input {...shared} type="checkbox" defaultChecked={first === true} />;
  }
  if (isNumber(schema)) {
    const range = { min: schema.minimum, max: schema.maximum, defaultValue: String(first ?? "") };
    return (
      <input {...shared} {...range} type="number" step={schema.type === "integer" ? 1 : "any"} />
    );
  }
  if (schema.type === "string") {
    const { minLength, maxLength } = schema;
    return <input {...shared} {...{ minLength, maxLength }} defaultValue={String(first ?? "")} />;
  }
  return <textarea {...shared} placeholder="As JSON" defaultValue={JSON.stringify(first) ?? ""} />;
}

/** A field for each option. `usual` overrides the schema's defaults. */
export function RuleFields({ info, usual }: { info: GameInfo; usual: Record<string, unknown> }) {
  return rulesOf(info).map(([name, schema]) => (
    <div key={name}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: `Control` draws it */}
      <label class="field">
        {ruleTitle(name, schema)}
        <Control name={name} schema={schema} first={usual[name] ?? schema.default} />
      </label>
      {schema.description && (
        <small id={`about-${name}`} class="muted">
          {schema.description}
        </small>
      )}
    </div>
  ));
}

function readRule(name: string, schema: RuleSchema, text: string | null): unknown {
  if (schema.type === "boolean" && !schema.enum) return text !== null;
  if (!text) return undefined;
  if (schema.enum) return schema.enum[Number(text)];
  if (isNumber(schema)) return Number(text);
  try {
    return schema.type === "string" ? text : JSON.parse(text);
  } catch {
    throw new Error(`${ruleTitle(name, schema)} must be written as JSON.`);
  }
}

/** The server's refusal of some rules, with each option called what the form calls it. */
export function inFormWords(info: GameInfo, refusal: string): string {
  const titles = new Map(rulesOf(info).map(([name, schema]) => [name, ruleTitle(name, schema)]));
  // A bare name in lower case may be just a word of the sentence.
  const named = /\brules\.(\w+)|\b[a-z]+[A-Z]\w*/g;
  return refusal.replace(named, (found, name) => titles.get(name ?? found) ?? found);
}

/** The rules that a form holds. A blank field is left to the game's default. */
export function readRules(info: GameInfo, form: FormData): Record<string, unknown> {
  return Object.fromEntries(
    rulesOf(info).map(([name, schema]) => [
      name,
      readRule(name, schema, form.get(fieldOf(name)) as string | null),
    ]),
  );
}
