import {
  beside,
  type Declarations,
  entryPoints,
  type Place,
  type Scope,
  scopeOf,
} from "./declarations.ts";

const WIDTH = 100;
/** A type's name, or a value's after `typeof`, with the file if it is imported on the spot. */
const MENTION = /import\("([^"]+)"\)\.(\w+)|typeof (\w+)|"[^"\n]*"|(?<![\w.])([A-Z]\w*)\b(?!\??:)/g;

/** Leaves out what a user cannot reach, and what the section on games says better. */
function promised({ file }: Place, text: string, isValue: boolean): string {
  const shown = text.replace(/^ {4}(private |#private).*\n/gm, "");
  if (/^(abstract )?class /.test(shown)) {
    // Most of a game's state is sent, and is listed as such. The rest is its rules' own affair.
    if (file.startsWith("schema/")) return shown.replace(/ (extends|\{).*/s, " { … }");
    const member = /^ {4}(constructor\(|static )(.*;|.*\n( {4}[ }].*\n)*? {4}\}.*;)\n/gm;
    return isValue ? shown : shown.replace(member, "");
  }
  if (file.startsWith("rooms/")) return shown.replace(/Spec<\{\n.*\n\}>/s, "Spec<…>");
  return shown.replace(/(?<=Spec<\{\n {4}state: )\{\n.*?\n {4}\}/s, "…");
}

/** Puts each small object on one line, unless it is the body of an interface or a class. */
function compact(text: string): string {
  const innermost = /^(?!(?:interface|class|abstract) )(.*\{)\n((?: +.*;\n)+?) *(\}.*)$/gm;
  const joined = text.replace(innermost, (whole, open: string, fields: string, close: string) => {
    const line = `${open} ${fields.trim().replace(/\n +/g, " ").slice(0, -1)} ${close}`;
    return line.length <= WIDTH ? line : whole;
  });
  return joined === text ? text : compact(joined);
}

const laidOut = (text: string) =>
  compact(
    text
      .replace(/import\("[^"]+"\)\./g, "")
      .replace(/^ +/gm, (indent) => indent.slice(indent.length / 2))
      .replace(/^(\}.*?) \| (?=\(?\{$)/gm, "$1\n  | "),
  ).replace(/\{\n\}/g, "{}");

/** Each entry point's exports, followed by the unexported types that they are written in. */
export function describeExports(declarations: Declarations): Map<string, string> {
  const entries = entryPoints(declarations);
  const scopes = new Map<string, Scope>();
  const locate = (file: string, from: string) =>
    from.startsWith(".") ? beside(file, from) : (entries.get(from) ?? from);
  function scope(file: string): Scope | undefined {
    const text = declarations.get(file);
    if (text === undefined || scopes.has(file)) return scopes.get(file);
    return scopes
      .set(
        file,
        scopeOf(file, text, (from) => locate(file, from)),
      )
      .get(file);
  }
  function origin(place: Place): Place {
    const { declared, imported, exported } = scope(place.file) ?? {};
    if (declared?.has(place.name)) return place;
    const next = imported?.get(place.name) ?? exported?.find(({ as }) => as === place.name);
    return next ? origin(next) : place;
  }
  const keyOf = ({ file, name }: Place) => `${file} ${name}`;
  const textOf = ({ file, name }: Place) => scope(file)?.declared.get(name);
  const exportsOf = (file: string) =>
    (scope(file) as Scope).exported
      .map((each) => ({ ...each, place: origin(each) }))
      .sort((one, other) => (one.as < other.as ? -1 : 1));

  /** Where each declaration is shown: at the first entry point that exports it, or else needs it. */
  const homes = new Map<string, string>();
  for (const [entry, file] of [...entries].reverse()) {
    for (const { place } of exportsOf(file)) homes.set(keyOf(place), entry);
  }

  function describe(entry: string, file: string): string {
    const unexported: string[] = [];
    function show(place: Place, text: string, isValue: boolean): string {
      const kept = promised(place, text, isValue);
      for (const [, from, ...names] of kept.matchAll(MENTION)) {
        const name = names.find(Boolean) ?? "";
        const other = origin({ file: from ? locate(place.file, from) : place.file, name });
        const declared = textOf(other);
        if (!declared || homes.has(keyOf(other))) continue;
        homes.set(keyOf(other), entry);
        unexported.push(show(other, declared, false));
      }
      return laidOut(kept);
    }
    const lines = exportsOf(file).map(({ place, as, typeOnly }) => {
      const text = textOf(place);
      const home = text ? homes.get(keyOf(place)) : place.file;
      const name = place.name === as ? as : `${place.name} as ${as}`;
      if (!text || home !== entry) return `export { ${name} } from "${home}";`;
      const shown = show(place, text, !typeOnly);
      const kind = typeOnly && /^(abstract )?class /.test(shown) ? "/* as a type */ " : "";
      return `export ${kind}${shown}${name === as ? "" : ` // as ${as}`}`;
    });
    const rest = unexported.length > 0 ? ["", "// Not exported", ...unexported.sort()] : [];
    return [...lines, ...rest].join("\n");
  }
  return new Map([...entries].map(([entry, file]) => [entry, describe(entry, file)]));
}
