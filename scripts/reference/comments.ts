import { readFileSync } from "node:fs";
import ts from "typescript";
import { blocks, code, table } from "./markdown.ts";

/** A field of an interface, a property of an object, or an item of a list of names. */
export interface Member {
  name: string;
  optional: boolean;
  /** Its type, or else its value, as the source writes it. */
  source: string;
  comment: string;
}

function commentOn(node: ts.Node): string {
  const trivia = node.getFullText().slice(0, node.getLeadingTriviaWidth());
  const [, text = ""] = /.*\/\*\*(.*?)\*\//s.exec(trivia) ?? [];
  return text.replace(/^ *\* ?/gm, "").trim();
}

/** The members of the first interface, object or list in a node. */
function membersIn(node: ts.Node): readonly ts.Node[] | undefined {
  if (ts.isInterfaceDeclaration(node) || ts.isTypeLiteralNode(node)) return node.members;
  if (ts.isClassDeclaration(node)) return node.members;
  if (ts.isObjectLiteralExpression(node)) return node.properties;
  if (ts.isArrayLiteralExpression(node)) return node.elements;
  return ts.forEachChild(node, membersIn);
}

function memberOf(node: ts.Node): Member {
  const { name = node, questionToken, type, initializer } = node as ts.PropertyDeclaration;
  return {
    name: name.getText().replaceAll('"', ""),
    optional: questionToken !== undefined,
    source: (type ?? initializer)?.getText().replaceAll(" | undefined", "") ?? "",
    comment: commentOn(node),
  };
}

/** The doc comment and the members of a declaration at the top of a file. Throws if there is none. */
export function declared(file: string, name: string): { comment: string; members: Member[] } {
  const source = ts.createSourceFile(
    file,
    readFileSync(file, "utf8"),
    ts.ScriptTarget.Latest,
    true,
  );
  const found = source.statements.find((statement) => {
    const named = ts.isVariableStatement(statement)
      ? statement.declarationList.declarations[0]
      : (statement as ts.DeclarationStatement);
    return named?.name?.getText() === name;
  });
  if (!found) throw new Error(`${file} declares no ${name}`);
  return { comment: commentOn(found), members: (membersIn(found) ?? []).map(memberOf) };
}

/** A declaration's comment, and a table of its members. */
export function described(file: string, name: string, head = ["Field", "Type"]): string {
  const { comment, members } = declared(file, name);
  const rows = members.map((member) => [
    code(member.name + (member.optional ? "?" : "")),
    code(member.source),
    member.comment,
  ]);
  return blocks(comment, table([...head, "Meaning"], rows));
}
