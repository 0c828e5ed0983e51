import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { parseSync } from "vite";

const { exports } = JSON.parse(readFileSync("package.json", "utf8"));

/** The source file behind a public entry point, if a name is one. */
function entryFile(name) {
  for (const [entry, built] of Object.entries(exports)) {
    const found = new RegExp(`^facedown${entry.slice(1).replace("*", "(.+)")}$`).exec(name);
    if (found && built) return built.replace(/^.\/dist\/(.*)js$/, "$1ts").replace("*", found[1]);
  }
}

/** A source file with its imports. `file` is where one leads, unless that is another package. */
export function moduleOf(path, text) {
  const { staticImports, staticExports, dynamicImports } = parseSync(path, text).module;
  const textOf = ({ start, end }) => text.slice(start, end);
  const kindOf = (statement) => (/^\w+ type\b/.test(textOf(statement)) ? "type" : "value");
  const found = [
    ...staticImports.map((each) => [each.moduleRequest.value, kindOf(each)]),
    ...staticExports.map((each) => [each.entries[0]?.moduleRequest?.value, kindOf(each)]),
    ...dynamicImports.map((each) => [/^"(.*)"$/.exec(textOf(each.moduleRequest))?.[1], "late"]),
  ];
  const imports = found
    .filter(([name]) => name)
    .map(([name, kind]) => {
      const relative = name.startsWith(".");
      const file = relative ? posix.join(posix.dirname(path), name) : entryFile(name);
      return { from: path, name, kind, relative, file };
    });
  return { text, imports };
}

/** The TypeScript files under some folders, by path. */
export function modulesIn(folders) {
  const paths = folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((to) => `${folder}/${to}`))
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /\.tsx?$/.test(path));
  return new Map(paths.map((path) => [path, moduleOf(path, readFileSync(path, "utf8"))]));
}

/** Every import of these kinds that is made on the way down from some files. */
export function reachedFrom(modules, paths, kinds) {
  const seen = new Set(paths);
  const reached = [];
  for (const path of seen) {
    const made = modules.get(path)?.imports.filter(({ kind }) => kinds.includes(kind)) ?? [];
    reached.push(...made);
    for (const { file } of made) if (file) seen.add(file);
  }
  return reached;
}
