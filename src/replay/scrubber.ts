import { isRecord } from "../state/fit.ts";

/** What an erased user is called from then on. */
export const ERASED_NAME = "Former player";

/** The parts of an origin, a summary, an event or an input that a game's rules have written. */
const BY_RULES = ["start", "result", "args"];
const USER_ID = /^(guest|agent|user):/;

function asWord(name: string): RegExp {
  const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // Scripts that have no case, such as Chinese, also put no spaces around a name.
  return new RegExp(`(?<![\\p{LC}\\p{N}])${escaped}(?![\\p{LC}\\p{N}])`, "gu");
}

/** Replaces a user's names in stored JSON that no replay can make anew. */
export class Scrubber {
  readonly names = new Set<string>();
  private known: ReadonlySet<unknown> | undefined;

  /**
   * `ownTexts` gives the texts that the game has even when nobody has the name. A card, a role or a
   * field may be called the same as the user, and must stay as it is.
   */
  constructor(private readonly ownTexts: () => ReadonlySet<unknown>) {}

  /** For a position, where the rules may have copied a name into any text. */
  all(json: string): string {
    return JSON.stringify(this.scrub(JSON.parse(json), true));
  }

  /** For anything else. */
  record(json: string): string {
    return JSON.stringify(this.scrub(JSON.parse(json), false));
  }

  private scrub(value: unknown, byRules: boolean): unknown {
    if (typeof value === "string") return byRules ? this.text(value) : value;
    if (Array.isArray(value)) return value.map((item) => this.scrub(item, byRules));
    if (!isRecord(value)) return value;
    const isPlayer = "user" in value || "status" in value || /^(sat|left)$/.test(`${value.type}`);
    const fields = Object.entries(value).map(([key, field]) => {
      if (key === "name" && isPlayer && this.names.has(field as string)) return [key, ERASED_NAME];
      // A map may have names as its keys, but without the game we cannot tell those from fields.
      const isName = byRules && this.names.has(key) && this.own.size > 0 && !this.own.has(key);
      const inner = byRules || (BY_RULES.includes(key) && isRecord(field));
      return [isName ? ERASED_NAME : key, this.scrub(field, inner)];
    });
    return Object.fromEntries(fields);
  }

  private text(text: string): string {
    const found = [...this.names].filter((name) => text.includes(name));
    if (found.length === 0 || USER_ID.test(text) || this.own.has(text)) return text;
    return found.reduce((rest, name) => rest.replace(asWord(name), ERASED_NAME), text);
  }

  private get own(): ReadonlySet<unknown> {
    this.known ??= this.ownTexts();
    return this.known;
  }
}
