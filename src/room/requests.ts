import type { Client, MessageContext, Room } from "@colyseus/core";
import { NOT_SEATED } from "../engine/inputs.ts";
import { isRefusal, type Refusal, refuse } from "../engine/refusal.ts";
import { type Done, readRequest } from "../engine/requests.ts";
import { Bucket, pastLimit } from "../process/limits.ts";
import type { ChatLine } from "../protocol/messages.ts";
import type { Runner } from "../runner/runner.ts";
import { readLine } from "../users/text.ts";
import type { Broadcaster } from "./broadcaster.ts";
import type { MatchConnection } from "./connections.ts";
import { rematchHandler } from "./rematch.ts";

/** Against the limit on messages, a stored move counts as a tenth and a line of chat as ten. */
const STORED_MOVE_REBATE = 0.9;
const CHAT_SURCHARGE = 9;

/** Answers a `move` or an `act`. */
async function answerRequest(
  runner: Runner,
  connection: MatchConnection,
  kind: "move" | "act",
  request: unknown,
): Promise<Done | Refusal> {
  const { attachment } = connection;
  let isNew = false;
  const answer = await runner.submit((match) => {
    const read = readRequest(match, attachment.user.id, kind, request);
    isNew = "type" in read;
    // A connection that only watches moves for no seat, even if its user holds one.
    return attachment.seat === null && !("step" in read) ? NOT_SEATED : read;
  });
  if (isRefusal(answer) || !(isNew || answer.step === connection.repeatable)) return answer;
  // Clients are told to send a request again when in doubt, so its first repeat is as cheap.
  connection.repeatable = isNew ? answer.step : undefined;
  connection.messages.giveBack(STORED_MOVE_REBATE);
  return answer;
}

/** Passes a line of chat, `{ text }`, on to everyone in the room. It is not stored. */
function answerChat(
  broadcaster: Broadcaster,
  mayDeliver: (seated: boolean) => boolean,
  { attachment: { seat, user }, messages, services: { limits } }: MatchConnection,
  message: unknown,
): Refusal | Record<never, never> {
  const given = typeof message === "string" ? message : (message as Partial<ChatLine>)?.text;
  const text = readLine(given, "text", "chatLength", limits);
  if (typeof text !== "string") return text;
  if (text === "") return refuse("bad-args", "text: is empty.");
  if (!messages.take(CHAT_SURCHARGE)) {
    return refuse("too-fast", pastLimit(limits, "messagesPerSecond", "Too much chat"));
  }
  if (!mayDeliver(seat !== null)) {
    return refuse(
      "too-fast",
      pastLimit(limits, "chatDeliveriesPerSecond", "This match has too much chat"),
    );
  }
  broadcaster.tell("chat", { seat, name: user.name, text } satisfies ChatLine);
  return {};
}

/** Gives a room its handlers for the requests of the protocol. */
export function handleRequests(
  room: Room,
  runner: Runner,
  connections: ReadonlyMap<string, MatchConnection>,
  broadcaster: Broadcaster,
): void {
  const rate = runner.services.limits.chatDeliveriesPerSecond;
  // Seats have an allowance of their own, so that a crowd of spectators cannot silence them.
  const chat = { seats: new Bucket(rate, rate), spectators: new Bucket(rate, rate) };
  const mayDeliver = (seated: boolean) =>
    chat[seated ? "seats" : "spectators"].take(Math.min(connections.size, rate));

  function on(type: string, handle: (from: MatchConnection, message: unknown) => object): void {
    // The test kit's `waitForMessage` calls a handler with no context.
    room.onMessage(type, async (client: Client, message: unknown, context?: MessageContext) => {
      const answer = await handle(connections.get(client.sessionId) as MatchConnection, message);
      if (!isRefusal(answer)) return answer;
      runner.services.meter?.refused(answer);
      return context?.reject(answer);
    });
  }
  on("move", (from, request) => answerRequest(runner, from, "move", request));
  on("act", (from, request) => answerRequest(runner, from, "act", request));
  on("chat", (from, message) => answerChat(broadcaster, mayDeliver, from, message));
  on("rematch", rematchHandler(runner, broadcaster));
}
