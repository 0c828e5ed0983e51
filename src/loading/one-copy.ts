import * as modules from "node:module";
import { extname } from "node:path";

const SHARED = /^@colyseus\/(core|schema)$/;
/** The files under a game's schema are not public. */
const OURS = /^facedown(?:\/(?!schema\/.*\/)([\w/-]+))?$/;

/** The file behind an entry point, as package.json's `exports` has it, less its extension. */
function fileOf(entry = ""): string {
  if (entry.startsWith("schema/")) return entry;
  if (entry.startsWith("rooms/")) return `${entry}/room`;
  if (entry === "rooms") return "rooms/index";
  return entry ? `src/${entry}/index` : "src/index";
}

type Context = { parentURL?: string | undefined; conditions?: string[] };

/** Node's hook. It answers imports of Facedown and Colyseus with the copies that are running. */
export function resolve<T>(name: string, context: Context, next: (n: string, c: Context) => T): T {
  if (!context.conditions?.includes("import")) return next(name, context);
  if (SHARED.test(name)) return next(name, { ...context, parentURL: import.meta.url });
  const ours = OURS.exec(name);
  if (!ours) return next(name, context);
  const extension = extname(new URL(import.meta.url).pathname);
  return next(new URL(`../../${fileOf(ours[1])}${extension}`, import.meta.url).href, context);
}

/**
 * Keeps this thread to one copy of Facedown and of Colyseus, whatever a game's own folder holds.
 * A second would not know the first one's classes and filters. Call it after tsx has started.
 */
export function keepOneCopy(): void {
  // Where both kinds exist, tsx uses the newer, and those run before any of the older.
  const { registerHooks } = modules as { registerHooks?(hooks: object): void };
  if (registerHooks) registerHooks({ resolve });
  else modules.register(import.meta.url);
}
