import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { parseSync } from "vite";

/** What the compiler declares for the package: each file's text, by its path with no extension. */
export type Declarations = ReadonlyMap<string, string>;

/** A name at the top level of one of our files, or else of another package. */
export interface Place {
  file: string;
  name: string;
}

/** A name that a file exports. */
export interface Exported extends Place {
  as: string;
  /** A class that is exported as a type can be neither made nor extended. */
  typeOnly: boolean;
}

/** The top level of one declaration file. */
export interface Scope {
  declared: Map<string, string>;
  imported: Map<string, Place>;
  exported: Exported[];
}

/** Runs the compiler as the build does, for declarations alone. */
export function compileDeclarations(): Declarations {
  const folder = mkdtempSync(join(tmpdir(), "facedown-surface-"));
  const flags = ["--noCheck", "--emitDeclarationOnly", "--removeComments", "--outDir", folder];
  try {
    const tsc = "node_modules/typescript/bin/tsc";
    execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json", ...flags]);
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".d.ts"))
      .map((file) => file.replaceAll("\\", "/"));
    const read = (file: string) => readFileSync(join(folder, file), "utf8").replaceAll("\r", "");
    return new Map(files.sort().map((file) => [file.slice(0, -".d.ts".length), read(file)]));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Every name that Node lets a user import, with its file. */
export function entryPoints(declarations: Declarations): Map<string, string> {
  const exports: Record<string, string | null> = JSON.parse(
    readFileSync("package.json", "utf8"),
  ).exports;
  const closed = Object.keys(exports).filter((path) => exports[path] === null);
  const found = new Map<string, string>();
  for (const [path, built] of Object.entries(exports)) {
    if (!built?.endsWith(".js")) continue;
    const pattern = new RegExp(`^${built.slice("./dist/".length, -3).replace("*", "(.+)")}$`);
    for (const file of declarations.keys()) {
      const fits = pattern.exec(file);
      const name = fits && path.replace("*", fits[1] ?? "");
      if (!name || closed.some((start) => name.startsWith(start.slice(0, -1)))) continue;
      found.set(`facedown${name.slice(1)}`, file);
    }
  }
  return found;
}

/** Reads the top level of a file. `locate` gives the file that an import leads to. */
export function scopeOf(file: string, text: string, locate: (from: string) => string): Scope {
  const scope: Scope = { declared: new Map(), imported: new Map(), exported: [] };
  const nameOf = (node: object) => (node as { name: string }).name;
  for (const statement of parseSync(`${file}.d.ts`, text).program.body) {
    if (statement.type === "ExportAllDeclaration") {
      throw new Error(`${file} has "export *". Name what it exports.`);
    }
    if (statement.type === "ImportDeclaration") {
      for (const each of statement.specifiers) {
        const name = nameOf("imported" in each ? each.imported : each.local);
        scope.imported.set(each.local.name, { file: locate(statement.source.value), name });
      }
      continue;
    }
    const isExport = statement.type === "ExportNamedDeclaration";
    for (const { local, exported, exportKind } of isExport ? statement.specifiers : []) {
      const source = isExport && statement.source ? locate(statement.source.value) : file;
      const typeOnly = exportKind === "type" || (isExport && statement.exportKind === "type");
      scope.exported.push({ file: source, name: nameOf(local), as: nameOf(exported), typeOnly });
    }
    const node = isExport ? statement.declaration : statement;
    if (!node) continue;
    const names = node.type === "VariableDeclaration" ? node.declarations : [node];
    for (const name of names.flatMap((each) => ("id" in each && each.id ? nameOf(each.id) : []))) {
      const earlier = scope.declared.get(name);
      const own = text.slice(node.start, node.end).replace(/^declare /, "");
      scope.declared.set(name, earlier ? `${earlier}\n${own}` : own);
      if (isExport && !earlier) scope.exported.push({ file, name, as: name, typeOnly: false });
    }
  }
  return scope;
}

/** The file that a relative import leads to. */
export const beside = (file: string, from: string): string =>
  posix.join(posix.dirname(file), from).replace(/\.[jt]s$/, "");
