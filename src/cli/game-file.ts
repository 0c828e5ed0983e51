import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { keepOneCopy } from "../loading/one-copy.ts";
import { UsageError } from "./arguments.ts";

const EXTENSIONS = [".ts", ".mts", ".js", ".mjs"];

/** Set for a process that tsx itself runs, which must not start tsx a second time. */
export const WATCHED = "FACEDOWN_WATCHED";

function firstOf(folder: string, names: string[]): string | undefined {
  const files = names.flatMap((name) => EXTENSIONS.map((end) => join(folder, name + end)));
  const found = files.find((file) => existsSync(file));
  return found && realpathSync(found);
}

/** The file of games that a path stands for. With no path, the working directory's, if any. */
export function findGameFile(path: string | undefined): string | undefined {
  if (path === undefined) return firstOf(resolve(), ["rooms/index"]);
  if (!existsSync(path)) throw new UsageError(`There is no file or folder at ${path}.`);
  if (!statSync(path).isDirectory()) return realpathSync(path);
  const found = firstOf(resolve(path), ["rooms/index", "index", "room"]);
  if (found) return found;
  throw new UsageError(`The folder ${path} has no rooms/index.ts, index.ts or room.ts.`);
}

/** The file of this name that governs another: the one in the closest folder above it. */
export function nearest(name: string, from: string): string | undefined {
  const folder = dirname(from);
  if (existsSync(join(folder, name))) return join(folder, name);
  return folder === from ? undefined : nearest(name, folder);
}

/** As CommonJS, a game would get a second copy of Facedown, compiled for it alone. */
function demandModule(file: string): void {
  if (/\.m[jt]s$/.test(file)) return;
  if (!/\.[jt]sx?$/.test(file)) {
    throw new UsageError(`${file} is not a TypeScript or JavaScript module.`);
  }
  const manifest = nearest("package.json", file);
  if (manifest && /"type"\s*:\s*"module"/.test(readFileSync(manifest, "utf8"))) return;
  const where = manifest ?? `a package.json in ${dirname(file)}`;
  throw new Error(`Games are ES modules. Put "type": "module" in ${where}.`);
}

function explain(error: unknown, file: string, tsconfig: string | undefined): Error {
  const { message = String(error), stack = "" } = (error ?? {}) as Partial<Error>;
  // What the compiler calls standard decorators through, when it was not told to use the older kind.
  if (stack.includes("__decorateElement")) {
    return new Error(
      `Decorators are not set up for ${file}. In ${tsconfig ?? "a tsconfig.json beside it"}, set ` +
        '"experimentalDecorators": true and "useDefineForClassFields": false under ' +
        '"compilerOptions", and see that "include" covers the files with state classes.',
    );
  }
  const isTheirs = (line: string) => /^\s+at /.test(line) && !/node_modules|node:/.test(line);
  const places = stack.split("\n").filter(isTheirs);
  return new Error([`${file} could not be loaded: ${message}`, ...places].join("\n"));
}

/** Imports a file of games, compiled by the tsconfig.json that is nearest to it. */
export async function importGameFile(file: string): Promise<Record<string, unknown>> {
  demandModule(file);
  const tsconfig = process.env.TSX_TSCONFIG_PATH ?? nearest("tsconfig.json", file);
  // Through the environment, so that the threads of search bots compile the game in the same way.
  if (tsconfig) process.env.TSX_TSCONFIG_PATH = tsconfig;
  try {
    const hasLoader = import.meta.url.endsWith(".ts") || process.env[WATCHED];
    // Every import after this passes through the loader's thread, which is far slower.
    await import("../room/game-room.ts");
    if (!hasLoader) (await import("tsx/esm/api")).register({ tsconfig: tsconfig ?? false });
    keepOneCopy();
    return await import(pathToFileURL(file).href);
  } catch (error) {
    throw explain(error, file, tsconfig);
  }
}
