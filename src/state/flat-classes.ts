import { type FieldType, membersIn, type Shape, shapesIn } from "./shape.ts";

/** The class that the items of a map of several classes extend, as they do in the handshake. */
const MEMBER = "Member";

/** Gives each class a name of its own that starts with a capital, as generators expect. */
function namesOf(shapes: readonly Shape[], kinds: Map<Shape, string>): Map<Shape, string> {
  const taken = new Set(["Schema", MEMBER]);
  const named = shapes.map((shape) => {
    const word = (kinds.get(shape) ?? shape.name).replace(/^[^a-z]+|\W/gi, "") || "Part";
    const wanted = word.charAt(0).toUpperCase() + word.slice(1);
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = wanted + number;
    taken.add(name);
    return [shape, name] as const;
  });
  return new Map(named);
}

/**
 * A state's classes as TypeScript, for Schema's code generator. Each lists all the fields that are
 * sent, in their order on the wire, and nothing else. So they are the classes of the handshake.
 */
export function flatClassesOf(root: Shape): string {
  const shapes = shapesIn(root);
  const members = membersIn(shapes);
  const names = namesOf(shapes, members);
  const sources = members.size > 0 ? [`export class ${MEMBER} extends Schema {}`] : [];
  const seen = new Set<Shape>();

  function declared(type: FieldType): string {
    if (type.kind === "value") return `"${type.primitive}"`;
    if (type.kind === "object") return write(type);
    if (type.kind !== "union") return `{ ${type.kind}: ${declared(type.of)} }`;
    // A client may number these in the order in which they are declared.
    for (const shape of shapes) if (members.has(shape)) write(shape);
    return MEMBER;
  }

  /** Writes a class after those that it holds, and gives its name. */
  function write(shape: Shape): string {
    const name = names.get(shape) as string;
    if (seen.has(shape)) return name;
    seen.add(shape);
    const fields = shape.fields.map((field) => `  @type(${declared(field.type)}) ${field.name};\n`);
    const base = members.has(shape) ? MEMBER : "Schema";
    sources.push(`export class ${name} extends ${base} {\n${fields.join("")}}`);
    return name;
  }

  write(root);
  return sources.join("\n\n");
}
