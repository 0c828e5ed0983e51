import { z } from "zod";
import { ACTION_MEANINGS } from "../../src/engine/actions.ts";
import { type Because, because } from "../../src/engine/causes.ts";
import { REFUSAL_CODES, refuse } from "../../src/engine/refusal.ts";
import { RefusedError } from "../../src/protocol/errors.ts";
import { createSchema, joinSchema } from "../../src/protocol/options.ts";
import { declared, described } from "./comments.ts";
import { fieldsOf, type Schema } from "./json-schema.ts";
import { blocks, code, linkTo, table } from "./markdown.ts";

const MESSAGES = "src/protocol/messages.ts";
const SOCKET = "src/protocol/socket.ts";
const OPTIONS = "src/protocol/options.ts";
const LOBBY = "src/protocol/lobby.ts";

const optionsOf = (name: string, shape: z.ZodRawShape) =>
  blocks(
    declared(OPTIONS, name).comment,
    fieldsOf(z.toJSONSchema(z.object(shape), { io: "input" }) as Schema, "Option"),
  );

/** All that crosses a socket. */
export function messagesPage(): string {
  const creating = Object.entries(createSchema.shape).filter(
    ([name]) => !(name in joinSchema.shape),
  );
  const actions = Object.entries(ACTION_MEANINGS).map(([name, text]) => [code(name), text]);
  const sections = Object.entries({
    "Join options": optionsOf("joinSchema", joinSchema.shape),
    "Create options": optionsOf("createSchema", Object.fromEntries(creating)),
    Terms: described("src/engine/terms.ts", "Terms"),
    Messages: described(SOCKET, "Messages", ["Message", "Body"]),
    Requests: described(SOCKET, "Requests", ["Request", "Body"]),
    Update: described(MESSAGES, "Update"),
    Turn: described("src/engine/match.ts", "Turn"),
    "Built-in events": described("src/engine/events.ts", "TableEvents", ["Event", "Fields"]),
    Result: described("src/engine/events.ts", "Result"),
    "Built-in actions": table(["Action", "Meaning"], actions),
    Plan: described(MESSAGES, "Plan"),
    ChatLine: described(MESSAGES, "ChatLine"),
    Rematch: described(MESSAGES, "Rematch"),
    "Lobby messages": described(SOCKET, "LobbyMessages", ["Message", "Body"]),
    OpenTable: described(LOBBY, "OpenTable"),
    Featured: described(LOBBY, "Featured"),
    Summary: described("src/protocol/routes.ts", "Summary"),
  });
  return blocks(
    sections.map(([heading]) => linkTo(heading)).join(" · "),
    sections.map(([heading, text]) => blocks(`## ${heading}`, text)),
  );
}

/** A table of numbered codes, from the comments of some constants that map names to numbers. */
function numbered(heading: string, file: string, ...names: string[]): string {
  const all = names.map((name) => declared(file, name));
  const rows = all
    .flatMap(({ members }) => members.map(({ source, comment }) => [source, comment]))
    .sort(([one], [other]) => Number(one) - Number(other));
  return blocks(`## ${heading}`, all[0]?.comment, table(["Code", "Meaning"], rows));
}

function causeRow(cause: string, comment: string): string[] {
  // Each value stands for itself by name, as in "There is no game {game}".
  const params = new Proxy({}, { get: (_, name) => `{${String(name)}}` });
  const refusal = because(...([cause, params] as Because));
  const { code: join, status } = new RefusedError(refusal);
  return [code(cause), code(refusal.code), `${join}`, `${status}`, refusal.message, comment];
}

/** Every way in which a client is refused or disconnected. */
export function errorsPage(): string {
  const codes = declared("src/engine/refusal.ts", "REFUSAL_CODES");
  const causes = declared("src/engine/causes.ts", "CAUSES");
  return blocks(
    "## Refusal",
    described("src/engine/refusal.ts", "Refusal"),
    "## Refusal codes",
    codes.comment,
    table(
      ["Code", "HTTP status", "Meaning"],
      REFUSAL_CODES.map((name, at) => [
        code(name),
        String(new RefusedError(refuse(name, "")).status),
        codes.members[at]?.comment,
      ]),
    ),
    numbered("Join codes", "src/protocol/errors.ts", "JOIN"),
    numbered("Close codes", MESSAGES, "CLOSE", "STANDARD_CLOSE"),
    "## Causes",
    causes.comment,
    table(
      ["Cause", "Code", "Join code", "HTTP status", "Message", "Notes"],
      causes.members.map(({ name, comment }) => causeRow(name, comment)),
    ),
  );
}
