import type { Client, MessageContext, Room } from "@colyseus/core";
import { NOT_SEATED } from "../engine/inputs.ts";
import { isRefusal, type Refusal, refuse } from "../engine/refusal.ts";
import { type Done, readRequest } from "../engine/requests.ts";
import type { Audience } from "./audience.ts";
import type { Connection } from "./connection.ts";
import type { Host } from "./host.ts";
import type { Journal } from "./journal.ts";
import { type Limits, pastLimit } from "./limits.ts";
import type { ChatLine } from "./protocol.ts";
import { rematches } from "./rematch.ts";
import type { Parts } from "./tenancy.ts";
import { readLine } from "./text.ts";

/** Against the limit on messages, a stored move counts a tenth and a line of chat ten. */
const STORED_MOVE_REBATE = 0.9;
const CHAT_SURCHARGE = 9;

/** Answers a `move` or an `act`. */
async function answerRequest(
  journal: Journal,
  connection: Connection,
  kind: "move" | "act",
  request: unknown,
): Promise<Done | Refusal> {
  let isNew = false;
  const answer = await journal.submit((match) => {
    const read = readRequest(match, connection.user.id, kind, request);
    isNew = "type" in read;
    // A connection that only watches moves for no seat, even if its user holds one.
    return connection.seat === null && !("step" in read) ? NOT_SEATED : read;
  });
  if (isRefusal(answer) || !(isNew || answer.step === connection.repeatable)) return answer;
  // Sending a request again is what clients are told to do, so its first repeat is as cheap.
  connection.repeatable = isNew ? answer.step : undefined;
  connection.messages.giveBack(STORED_MOVE_REBATE);
  return answer;
}

/** Passes a line of chat, `{ text }`, on to everyone in the room. It is not stored. */
function answerChat(
  audience: Audience,
  { seat, user, messages }: Connection,
  message: unknown,
  limits: Limits,
): Refusal | Record<never, never> {
  const given = typeof message === "string" ? message : (message as Partial<ChatLine>)?.text;
  const text = readLine(given, "text", "chatLength", limits);
  if (typeof text !== "string") return text;
  if (text === "") return refuse("bad-args", "text: is empty.");
  if (!messages.take(CHAT_SURCHARGE)) {
    return refuse("too-fast", pastLimit(limits, "messagesPerSecond", "Too much chat"));
  }
  audience.tell("chat", { seat, name: user.name, text } satisfies ChatLine);
  return {};
}

/** Gives a room its handlers for the requests of the protocol. */
export function handleRequests(room: Room, parts: Parts, host: Host): void {
  const { journal, audience } = parts;
  function on(type: string, handle: (connection: Connection, message: unknown) => object): void {
    // The test kit's `waitForMessage` calls a handler with no context.
    room.onMessage(type, async (client: Client, message: unknown, context?: MessageContext) => {
      const answer = await handle(
        audience.connections.get(client.sessionId) as Connection,
        message,
      );
      if (!isRefusal(answer)) return answer;
      host.meter?.refused(answer);
      return context?.reject(answer);
    });
  }
  on("move", (connection, request) => answerRequest(journal, connection, "move", request));
  on("act", (connection, request) => answerRequest(journal, connection, "act", request));
  on("chat", (connection, message) => answerChat(audience, connection, message, host.limits));
  on("rematch", rematches(room, parts));
}
