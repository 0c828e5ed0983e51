import { z } from "zod";

/** One thing that is wrong in a file. */
export interface Problem {
  path: (string | number)[];
  message: string;
}

type Issue = z.core.$ZodIssue;

/** Zod's issues as problems that say what was expected, each at the place where it is. */
export function problemsOf(issues: readonly Issue[], above: Problem["path"] = []): Problem[] {
  return issues.flatMap((issue) => {
    // A path into JSON has no symbols.
    const path = [...above, ...(issue.path as Problem["path"])];
    if (issue.code === "unrecognized_keys") {
      return issue.keys.map((key) => ({ path: [...path, key], message: issue.message }));
    }
    const meant = issue.code === "invalid_union" ? likeliest(issue.errors) : undefined;
    if (meant) return problemsOf(meant, path);
    const wanted = expectation(issue);
    return { path, message: wanted ? `expected ${wanted}` : issue.message };
  });
}

/** Messages that need the schema at hand: an unknown field is told with the known ones. */
export const fieldNames: z.core.$ZodErrorMap = (issue) => {
  if (issue.code !== "unrecognized_keys") return undefined;
  const def = issue.inst?._zod.def;
  let fields: unknown[] = [];
  if (def && "shape" in def) fields = Object.keys(def.shape ?? {});
  if (def && "keyType" in def && def.keyType instanceof z.ZodEnum) fields = def.keyType.options;
  return fields.length > 0 ? `unknown field; expected ${alternatives(fields)}` : "unknown field";
};

/** Of the forms that a value may take, the one that its author was writing, if any is close. */
function likeliest(forms: readonly (readonly Issue[])[]): readonly Issue[] | undefined {
  const strays = (form: readonly Issue[]) =>
    form.flatMap((issue) =>
      issue.code === "unrecognized_keys" && issue.path.length === 0 ? issue.keys : [],
    ).length;
  return forms
    .filter((form) => !form.some((issue) => issue.path.length === 0 && expectation(issue)))
    .toSorted((a, b) => strays(a) - strays(b) || a.length - b.length)[0];
}

const TYPES: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

function expectation(issue: Issue): string | undefined {
  if (issue.code === "invalid_type") return TYPES[issue.expected] ?? issue.expected;
  if (issue.code === "invalid_value") return alternatives(issue.values);
  if (issue.code === "invalid_key") return issue.issues.map(expectation).join(" or ");
  if (issue.code !== "invalid_union") return undefined;
  if ("options" in issue && issue.options) return alternatives(issue.options);
  return [...new Set(issue.errors.flat().flatMap((inner) => expectation(inner) ?? []))].join(
    " or ",
  );
}

function alternatives(values: readonly unknown[]): string {
  const list = values.map((value) => JSON.stringify(value)).join(", ");
  return values.length > 1 ? `one of ${list}` : list || "nothing here";
}
