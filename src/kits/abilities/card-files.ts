import {
  findNodeAtLocation,
  getNodePath,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { z } from "zod";
import type { CardData } from "./card-data.ts";
import { allEffects, cardFileSchema } from "./card-schema.ts";
import { fieldNames, type Problem, problemsOf } from "./problems.ts";
import type { CardRules, Rulebook } from "./rulebook.ts";

/** The text of a card file, and the name to call it by in errors. */
export interface CardFile {
  name: string;
  text: string;
}

/**
 * Everything that is wrong with some card files. Each line of its message gives the file, the line,
 * the column, the card, the path and what was expected there.
 */
export class CardFileError extends Error {
  override name = "CardFileError";
}

interface ParsedFile extends CardFile {
  root: Node;
}

/**
 * Checks card files against a game's rules and returns its rulebook, or throws a `CardFileError`.
 *
 * A card file is JSON of the form `{ "cards": [...] }`, in which each card is a `CardData`. A byte
 * order mark, any line ends, comments and trailing commas are accepted. A repeated field is an
 * error.
 */
export function loadCards<Fields, Cost>(
  rules: CardRules<Fields, Cost>,
  files: readonly CardFile[],
): Rulebook<Fields, Cost> {
  const parsed = files.map(parseFile);
  const names = new Set(parsed.flatMap((file) => cardNodes(file).map(nameOf)));
  const cardName = z
    .string()
    .trim()
    .refine((name) => names.has(name), "expected the name of a card");
  const schema = cardFileSchema(rules, cardName);
  const cards = new Map<string, CardData<Fields, Cost>>();
  const homes = new Map<string, string>();
  const lines = parsed.flatMap((file) => {
    const result = schema.safeParse(getNodeValue(file.root), { error: fieldNames });
    const problems = [...repeatedFields(file.root), ...problemsOf(result.error?.issues ?? [])];
    // The schema is put together from the game's names at run time, so its type has to be stated.
    const loaded = (result.data?.cards ?? []) as CardData<Fields, Cost>[];
    for (const [index, card] of loaded.entries()) {
      if (homes.has(card.name)) {
        const message = `expected a name that no card in ${homes.get(card.name)} has`;
        problems.push({ path: ["cards", index, "name"], message });
      }
      homes.set(card.name, file.name);
      cards.set(card.name, card);
    }
    return problems.map((problem) => describe(file, problem));
  });
  if (lines.length > 0) throw new CardFileError(lines.join("\n"));
  return { ...rules, effects: allEffects(rules), cards };
}

const SYNTAX: Record<string, string> = {
  CommaExpected: "a comma",
  ColonExpected: "a colon",
  CloseBraceExpected: 'a closing "}"',
  CloseBracketExpected: 'a closing "]"',
  PropertyNameExpected: "a field name in double quotes",
  ValueExpected: "a value",
  EndOfFileExpected: "the end of the file",
  UnexpectedEndOfString: "a closing double quote",
  InvalidSymbol: "a number, true, false, or text in straight double quotes",
};

function parseFile({ name, text: raw }: CardFile): ParsedFile {
  const text = raw
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00A0", " ")
    .normalize();
  const expected = (what: string, offset = 0) =>
    new CardFileError(`${place({ name, text }, offset)}: expected ${what}`);
  if (text.includes("\0")) throw expected("UTF-8, but it looks like UTF-16");
  const garbled = text.indexOf("\uFFFD");
  if (garbled >= 0) throw expected("UTF-8, but this character is in another encoding", garbled);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (root && !error) return { name, text, root };
  const wanted = error && SYNTAX[printParseErrorCode(error.error)];
  throw expected(wanted ?? "valid JSON", error?.offset);
}

/** JSON lets the last of two fields of one name win, which would silently drop the first. */
function repeatedFields(node: Node): Problem[] {
  const children = node.children ?? [];
  const fields = node.type === "object" ? children.map((field) => field.children?.[0]?.value) : [];
  const message = "expected this field only once";
  const repeated = fields
    .filter((field, index) => fields.indexOf(field) !== index)
    .map((field) => ({ path: [...getNodePath(node), field], message }));
  return [...repeated, ...children.flatMap(repeatedFields)];
}

function describe(file: ParsedFile, { path, message }: Problem): string {
  const exact = findNodeAtLocation(file.root, path);
  const nearest = exact ?? findNodeAtLocation(file.root, path.slice(0, -1)) ?? file.root;
  const [top, index, ...inCard] = path;
  const card = top === "cards" && typeof index === "number" ? cardNodes(file)[index] : undefined;
  const name = card && nameOf(card);
  const title = card && `card ${name ? JSON.stringify(name) : Number(index) + 1}`;
  const where = [title, z.core.toDotPath(card ? inCard : path)].filter(Boolean).join(", ");
  const isValue = exact && !exact.children && !message.startsWith("unknown");
  const found = isValue ? `, but found ${JSON.stringify(exact.value)}` : "";
  const ending = exact ? found : ", but it is missing";
  return `${place(file, nearest.offset)}: ${where && `${where}: `}${message}${ending}`;
}

function place({ name, text }: CardFile, offset: number): string {
  const lines = text.slice(0, offset).split("\n");
  return `${name}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
}

function cardNodes({ root }: ParsedFile): Node[] {
  return findNodeAtLocation(root, ["cards"])?.children ?? [];
}

function nameOf(card: Node): string | undefined {
  const name: unknown = findNodeAtLocation(card, ["name"])?.value;
  return typeof name === "string" ? name.trim() : undefined;
}
