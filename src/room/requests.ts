import type { Client, MessageContext, Room } from "@colyseus/core";
import { messageFrame } from "../colyseus/frames.ts";
import { NOT_SEATED } from "../engine/inputs.ts";
import { isRefusal, type Refusal } from "../engine/refusal.ts";
import { type Done, readRequest } from "../engine/requests.ts";
import { pastLimit } from "../process/limits.ts";
import type { Runner } from "../runner/runner.ts";
import type { Fields } from "../state/plain.ts";
import type { MatchConnection } from "./connections.ts";

/** Against the limit on messages, a stored move counts as a tenth, and another write as ten. */
const STORED_MOVE_REBATE = 0.9;
const WRITE_SURCHARGE = 9;

type Handler = (from: MatchConnection, message: unknown) => Promise<object | undefined> | Refusal;

/** Clients in other languages send a whole number past 32 bits as an int64, which is read as a BigInt. */
function withoutBigInts(value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  const fields = value as Fields;
  for (const key in fields) {
    const plain = withoutBigInts(fields[key]);
    if (plain !== fields[key]) fields[key] = plain;
  }
  return value;
}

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
    const read = readRequest(match, attachment.user.id, kind, request, runner.recent.positionAt);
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

/** Makes a request that costs a write count for more against the limit on messages. */
const costly =
  (what: string, handle: Handler): Handler =>
  (from, message) =>
    from.messages.take(WRITE_SURCHARGE)
      ? handle(from, message)
      : pastLimit(from.services.limits, "messagesPerSecond", `Too ${what}`);

/** Refuses a request from a connection that only watches. */
const seated =
  (handle: (user: string, message: unknown) => Promise<object | undefined>): Handler =>
  ({ attachment: { seat, user } }, message) =>
    seat === null ? NOT_SEATED : handle(user.id, message);

/** Gives a room its handlers for the requests of the protocol. */
export function handleRequests(
  room: Room,
  runner: Runner,
  connections: ReadonlyMap<string, MatchConnection>,
): void {
  function on(type: string, handle: Handler): void {
    // The test kit's `waitForMessage` calls a handler with no context.
    room.onMessage(type, async (client: Client, message: unknown, context?: MessageContext) => {
      const from = connections.get(client.sessionId) as MatchConnection;
      const answer = (await handle(from, withoutBigInts(message))) ?? {};
      if (!isRefusal(answer)) return answer;
      runner.services.meter?.refused(answer);
      // A plain message has no answer, and its sender would otherwise wait for ever.
      if (context?.id === undefined)
        from.send(messageFrame("refused", { request: type, ...answer }));
      return context?.reject(answer);
    });
  }
  const say: Handler = ({ attachment }, message) => runner.chat.say(attachment, message);
  const plan = seated((user, request) => runner.plans.set(user, request));
  const rematch = seated((user) => runner.rematch.ask(user));
  on("move", (from, request) => answerRequest(runner, from, "move", request));
  on("act", (from, request) => answerRequest(runner, from, "act", request));
  on("chat", costly("much chat", say));
  on("plan", costly("many plans", plan));
  on("rematch", costly("many requests", rematch));
}
