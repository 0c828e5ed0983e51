import { randomUUID } from "node:crypto";
import type { IRoomCache } from "@colyseus/core";
import { z } from "zod";
import type { User } from "../../engine/input.ts";
import { isRefusal } from "../../engine/refusal.ts";
import { aliasFor, idForCode } from "../../matchmaking/aliases.ts";
import type { Caller, Placing } from "../../matchmaking/placing.ts";
import { RefusedError } from "../../protocol/errors.ts";
import { createSchema, joinSchema } from "../../protocol/options.ts";
import { Replay } from "../../replay/replay.ts";
import type { Host } from "../../room/host.ts";
import { newLineId } from "../../runner/chat.ts";
import { argsSchema, planSchema } from "../../runner/plans.ts";
import type { Polled } from "../../runner/polls.ts";
import { matchOfRequest, noteRequest } from "../../store/aliases.ts";
import { sendRefusal } from "../http-error.ts";
import {
  authContextOf,
  hostedOf,
  rowOf,
  signedIn,
  stepNumber,
  untilClosed,
  userOf,
} from "../requests.ts";
import * as answers from "./answers.ts";
import { type Asked, type Contract, type Route, route } from "./route.ts";

const MAX_WAIT_SECONDS = 55;
/** A poll on another process is renewed this often, so that it notices if that process dies. */
const REMOTE_WAIT_MS = 10_000;
const REMOTE_GRACE_MS = 2000;

const creation = createSchema.extend(answers.terms.partial().shape).meta({ id: "MatchOptions" });
const once = z.object({
  "Idempotency-Key": z
    .string()
    .optional()
    .describe("A repeat with the same key gives the same seat"),
});
const filledIn = {
  name: z.string().describe("An offer's name"),
  args: argsSchema.optional().describe("A value for each of its choices"),
};
const turnQuery = z.object({
  wait: z.coerce
    .number()
    .min(0)
    .default(0)
    .meta({
      type: "number",
      minimum: 0,
      description: `Seconds to wait for a turn, of which ${MAX_WAIT_SECONDS} count`,
    }),
  after: stepNumber
    .optional()
    .describe("The step of the last answer, to get the events since then"),
});

/** How `Placing` seats a caller who has no socket. */
function callOf({ runtime }: Host, { body: options, request }: Asked) {
  const context = authContextOf(request);
  async function enter(match: string | IRoomCache, { sessionId, request: joining, auth }: Caller) {
    const id = typeof match === "string" ? match : match.roomId;
    const admission = { options, auth, token: context.token, address: request.ip };
    const answer = await runtime.call(id, { type: "enter", id: sessionId, admission });
    if (!isRefusal(answer)) return { id, seat: answer.seat, token: joining.token };
    if (answer.cause !== "expired") throw new RefusedError(answer);
    return undefined;
  }
  return { options, context, enter };
}

/** Waits on whichever process has a match, until there is a reason to answer or the time is up. */
async function poll(
  host: Host,
  id: string,
  user: User,
  query: z.output<typeof turnQuery>,
  gone: AbortSignal,
) {
  const { runtime, clock } = host;
  const end = clock.elapsed() + Math.min(query.wait, MAX_WAIT_SECONDS) * 1000;
  const asked = { id: randomUUID(), user, since: Date.now(), after: query.after };
  const command = { type: "poll", ...asked, waitMs: 0 } as const;
  const cancel = () =>
    runtime.callIfLoaded(id, { type: "cancelPoll", user: user.id, id: command.id });
  let answer: Polled | undefined;
  for (let left = 1; !answer || (!answer.ready && left > 0); left = end - clock.elapsed()) {
    gone.throwIfAborted();
    const waitMs = runtime.runners.has(id) ? left : Math.min(left, REMOTE_WAIT_MS);
    gone.addEventListener("abort", cancel);
    const asking = answer
      ? runtime.callIfLoaded(id, { ...command, waitMs }, waitMs + REMOTE_GRACE_MS)
      : runtime.call(id, command);
    const next = await asking.finally(() => gone.removeEventListener("abort", cancel));
    if (next && next !== "silent" && isRefusal(next)) throw new RefusedError(next);
    answer = next === "silent" ? undefined : (next ?? undefined);
  }
  return answer;
}

/** The routes by which a match is played with no socket. */
export function playRoutes(host: Host, placing: Placing): Route[] {
  const { runtime, callers, store, heartbeat } = host;
  const matchOf = ({ part }: Asked) =>
    rowOf(host, part("id"), hostedOf(host, part("game")).game.spec.id);
  /** Someone with no token can watch. All who do so from one address count as one spectator. */
  const viewerOf = async ({ request }: Asked): Promise<User> =>
    (await userOf(callers, request)) ?? { id: `address:${request.ip}`, name: "", kind: "person" };

  /** Seats a caller. A repeat under the same `Idempotency-Key` gives the seat that they got then. */
  async function seatOnce(method: string, asked: Asked) {
    const [hosted, call] = [hostedOf(host, asked.part("game")), callOf(host, asked)];
    const key = asked.request.get("idempotency-key");
    const user = key !== undefined && (await userOf(callers, asked.request));
    if (!user) return placing.byTerms(hosted, method, call);
    const request = aliasFor(hosted.game.spec.id, user.id, key);
    return placing.oneAtATime(request, async () => {
      const earlier = await matchOfRequest(store.db, request);
      const options = { rejoin: true, extra: Object(call.options).extra };
      if (earlier) return placing.byId(hosted, earlier, { ...call, options });
      const place = await placing.byTerms(hosted, method, call);
      await noteRequest(store.db, request, place.id);
      return place;
    });
  }

  const byTerms = (method: string, contract: Pick<Contract, "name" | "at" | "summary">) =>
    route({ ...contract, headers: once, passesOn: creation, answer: answers.place }, (asked) =>
      seatOnce(method, asked),
    );

  /** A request that a socket could also send, with the same body, answer and refusals. */
  const request = (
    type: "move" | "act" | "plan" | "chat" | "rematch",
    contract: Pick<Contract, "summary" | "passesOn" | "answer">,
  ) =>
    route(
      { name: type, at: `POST /games/:game/:id/${type}`, needs: "user", ...contract },
      async (asked) => {
        const user = await signedIn(callers, asked.request);
        const answer = await runtime.call((await matchOf(asked)).id, {
          type,
          user,
          body: asked.body,
          id: newLineId(),
        });
        if (!isRefusal(answer)) return answer;
        host.meter?.refused(answer);
        return sendRefusal(asked.response, answer);
      },
    );

  return [
    byTerms("create", {
      name: "createMatch",
      at: "POST /games/:game",
      summary: "Makes a match, and seats the caller",
    }),
    byTerms("joinOrCreate", {
      name: "findMatch",
      at: "POST /games/:game/find",
      summary: "Takes a free seat in a public match with the same terms, or makes one",
    }),
    route(
      {
        name: "joinMatch",
        at: "POST /games/:game/:id/join",
        summary: "Takes a seat, or returns to one. A table's code will do as its id",
        passesOn: joinSchema,
        answer: answers.place,
      },
      async (asked) => {
        const hosted = hostedOf(host, asked.part("game"));
        const id = await idForCode(host, asked.part("id"), asked.request.ip);
        const row = await rowOf(host, id, asked.part("game"));
        return placing.byId(hosted, row.id, callOf(host, asked));
      },
    ),
    route(
      {
        name: "getTurn",
        at: "GET /games/:game/:id/turn",
        summary:
          "Answers once the caller has a turn or the game is over, and otherwise after the wait",
        description:
          "The answer is a socket's `update`, with `actions` and the whole `state`. Its `events` are those after the step `after`, as far back as 5,000 steps, and without `after` there are none. To leave an optional turn unanswered, ask again with its step as `after`, and the request waits. Someone with no seat is answered as a spectator. If the room has its own `onAuth`, they must first join with `watch`, and again after `not-admitted`. You count as connected while a request of yours waits, and for a minute after your last. These requests never take the seat from a socket of yours, and any process of a cluster can answer them.",
        query: turnQuery,
        answer: answers.turn,
      },
      async (asked) => {
        const gone = untilClosed(asked.response);
        const [user, row] = [await viewerOf(asked), await matchOf(asked)];
        const { turn, whole } = await poll(host, row.id, user, asked.query, gone);
        asked.response.set("Cache-Control", "no-store");
        if (whole) return turn;
        const { game } = hostedOf(host, row.game);
        // The row is read again, since loading the match may have migrated it.
        const replay = new Replay(
          store,
          game,
          await matchOf(asked),
          user.id,
          heartbeat.now(),
          gone,
        );
        const steps = await replay.eventsUpTo(turn.step, asked.query.after);
        return { ...turn, events: steps.flatMap(({ events }) => events) };
      },
    ),
    request("move", {
      summary: "Answers the open turn. Sending it again gives the same answer",
      passesOn: z.object({ turn: z.int().describe("The turn's id"), ...filledIn }),
      answer: answers.done,
    }),
    request("act", {
      summary: "Takes an action. Make `id` up, and give the `step` that you chose it in",
      passesOn: z.object({
        id: z.union([z.string(), z.number()]),
        step: z.int().optional(),
        ...filledIn,
      }),
      answer: answers.done,
    }),
    request("plan", {
      summary: "Sets moves in advance",
      passesOn: planSchema,
      answer: z.object({}),
    }),
    request("chat", {
      summary: "Says a line",
      passesOn: z.object({ text: z.string(), channel: z.string().optional() }),
      answer: z.object({}),
    }),
    request("rematch", {
      summary: "Once the game is over, offers the next match, or gives the one on offer",
      answer: z.object({ id: z.string(), seat: z.int() }),
    }),
    route(
      {
        name: "getChat",
        at: "GET /games/:game/:id/chat",
        summary: "The latest 100 lines that the caller may read",
        answer: z.array(answers.chatLine),
      },
      async (asked) => {
        const user = await viewerOf(asked);
        const answer = await runtime.call((await matchOf(asked)).id, { type: "readChat", user });
        if (isRefusal(answer)) throw new RefusedError(answer);
        return answer.lines;
      },
    ),
  ];
}
