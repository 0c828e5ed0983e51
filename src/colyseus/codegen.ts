import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { compileFunction } from "node:vm";

/** What to generate, and where. */
export interface Generation {
  /** One of Schema's generators, such as `csharp`. */
  language: string;
  output: string;
  namespace?: string | undefined;
}

/** An import that only names a subclass would be dropped, so these get one file with every class. */
const BUNDLED = ["ts", "js"];

const require = createRequire(import.meta.url);

/** The parser of TypeScript 5 or 6, which version 7 no longer offers. */
function typescriptApi(): unknown {
  for (const load of [createRequire(resolve("package.json")), require]) {
    for (const name of ["typescript", "@ts-morph/common"]) {
      try {
        const loaded = load(name);
        const api = loaded.ts ?? loaded;
        if (api.createSourceFile) return api;
      } catch {
        // It is not installed there, or cannot be loaded, so the next is tried.
      }
    }
  }
  throw new Error(
    "Schema's generator needs the parser of TypeScript 5 or 6. Run `npm install --save-dev " +
      "@ts-morph/common`, which has it and leaves your own TypeScript as it is.",
  );
}

/**
 * Runs `schema-codegen`, and gives the names of the files that it wrote. It is a script that
 * requires "typescript", so we run it with a `require`, arguments and a console of our own.
 */
function runGenerator(args: string[]): string[] {
  const api = typescriptApi();
  const script = join(dirname(require.resolve("@colyseus/schema")), "codegen", "cli.cjs");
  const written: string[] = [];
  const scope = {
    require: (name: string) => (name === "typescript" ? api : require(name)),
    process: Object.create(process, { argv: { value: [process.execPath, script, ...args] } }),
    console: {
      ...console,
      log: (_label: string, file: string) => written.push(file),
      error(message: string) {
        throw new Error(`schema-codegen failed: ${message}`);
      },
    },
    __filename: script,
    __dirname: dirname(script),
  };
  const run = compileFunction(readFileSync(script, "utf8"), Object.keys(scope), {
    filename: script,
  });
  run(...Object.values(scope));
  return written;
}

/** Turns Schema classes, given as TypeScript, into a client's. Gives the paths of the new files. */
export function generateClasses(source: string, { language, output, namespace }: Generation) {
  const folder = mkdtempSync(join(tmpdir(), "facedown-"));
  try {
    const file = join(folder, "state.ts");
    writeFileSync(file, source);
    mkdirSync(output, { recursive: true });
    const args = [file, "--output", resolve(output), `--${language}`];
    if (namespace) args.push("--namespace", namespace);
    if (BUNDLED.includes(language)) args.push("--bundle");
    const files = runGenerator(args).map((name) => join(output, name));
    // In Lua it gives a class with no fields a stray comma.
    for (const path of language === "lua" ? files : []) {
      writeFileSync(path, readFileSync(path, "utf8").replace("({\n,\n", "({\n"));
    }
    return files;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
