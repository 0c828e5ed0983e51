import { z } from "zod";
import { HttpError, refused } from "../../protocol/errors.ts";
import type { Host } from "../../room/host.ts";
import { closeShutOut } from "../../runtime/upkeep.ts";
import { adjustChips, chipsOf, ledgerOf } from "../../store/accounts.ts";
import { revokeAgent } from "../../store/agents.ts";
import { AGENT_TOKEN_SECONDS, registration } from "../../users/agents.ts";
import { eraseUser, exportUser } from "../backend/privacy.ts";
import { ownMatches } from "../own-matches.ts";
import { linkNext, matchId, pageSchema, signedIn, untilClosed } from "../requests.ts";
import * as answers from "./answers.ts";
import { type Route, route } from "./route.ts";

const DAY_MS = 86_400_000;
const needs = "user";

const ledgerQuery = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(200),
  after: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional(),
  match: matchId.optional(),
});

/** The routes under `/auth`, by which guests, agents and accounts sign in. */
export function authRoutes(host: Host): Route[] {
  const { store, callers } = host;
  const { identity } = callers;
  const named = z.object({ name: z.string().optional() });
  const withUser = z.object({ user: answers.user });
  return [
    route(
      {
        name: "signIn",
        at: "POST /auth/anonymous",
        summary: "Makes a guest. Send the token as `Authorization: Bearer TOKEN`",
        description:
          "A guest's token never expires. It is signed with `TOKEN_SECRET`, or else with a secret that the server keeps in its database. A token that is not valid is refused, and never makes a new guest.",
        passesOn: named.extend({
          options: named.optional().describe("As the stock client sends it"),
        }),
        answer: answers.signedIn,
      },
      ({ request }) => identity.newGuest((request.body?.options ?? request.body)?.name, request.ip),
    ),
    route(
      {
        name: "rename",
        at: "POST /auth/name",
        summary: "A token for the same guest under a new name",
        description: "Seats that the guest already holds keep the old name.",
        needs,
        passesOn: named.required(),
        answer: answers.signedIn,
      },
      async ({ request }) => identity.rename(await signedIn(callers, request), request.body?.name),
    ),
    route(
      {
        name: "getUser",
        at: "GET /auth/userdata",
        summary: "Whose the token is",
        needs,
        answer: withUser,
      },
      async ({ request }) => ({ user: await signedIn(callers, request) }),
    ),
    route(
      {
        name: "linkAccount",
        at: "POST /auth/link",
        summary: "Makes the account that `token` stands for the same user as the calling guest",
        needs,
        body: z.object({ token: z.string() }),
        answer: withUser,
      },
      async ({ request, body }) => {
        const user = await signedIn(callers, request);
        await identity.link(user, body.token);
        return { user };
      },
    ),
    route(
      {
        name: "offerTransfer",
        at: "POST /auth/transfer",
        summary:
          "A code with which another device can become the calling guest, within ten minutes",
        needs,
        answer: z.object({ code: z.string(), expiresAt: z.int() }),
      },
      async ({ request }) => identity.offerTransfer(await signedIn(callers, request)),
    ),
    route(
      {
        name: "redeemTransfer",
        at: "POST /auth/redeem",
        summary: "Becomes the guest whom such a code stands for",
        body: z.object({ code: z.string() }),
        answer: answers.signedIn,
      },
      ({ request, body }) => identity.redeemTransfer(body.code, request.ip),
    ),
    route(
      {
        name: "getAgentTerms",
        at: "GET /auth/agent",
        summary: "What an agent's tokens must say",
        answer: z.object({ audience: z.string(), tokenSeconds: z.int() }),
      },
      () => ({ audience: identity.agents.audience, tokenSeconds: AGENT_TOKEN_SECONDS }),
    ),
    route(
      {
        name: "registerAgent",
        at: "POST /auth/agent",
        summary: "Registers an agent's public key",
        passesOn: named.extend({
          ...registration.shape,
          key: registration.shape.key.omit({ d: true }),
        }),
        answer: withUser,
      },
      async ({ request }) => ({ user: await identity.newAgent(request.body, request.ip) }),
    ),
    route(
      {
        name: "revokeAgent",
        at: "DELETE /auth/agent",
        summary: "Revokes the calling agent's key",
        needs,
      },
      async ({ request }) => {
        const { id } = await signedIn(callers, request);
        if (!(await revokeAgent(store, id))) throw new HttpError(400, "Only an agent has a key.");
        await closeShutOut(host.runtime);
      },
    ),
  ];
}

/** The routes under `/me`. A user who has fewer than `refillChips` can ask for that many, once a day. */
export function meRoutes(host: Host, refillChips: number): Route[] {
  const { store, callers, clock } = host;
  return [
    route(
      {
        name: "getMe",
        at: "GET /me",
        summary: "The caller and their chips",
        needs,
        answer: answers.me,
      },
      async ({ request }) => {
        const user = await signedIn(callers, request);
        return { ...user, ...(await chipsOf(store, user.id)) };
      },
    ),
    route(
      {
        name: "refill",
        at: "POST /me/refill",
        summary: "Gives more chips to a caller who has run low, once a day",
        needs,
        answer: answers.me,
      },
      async ({ request }) => {
        const user = await signedIn(callers, request);
        const { balance, atTables } = await chipsOf(store, user.id);
        const amount = refillChips - balance - atTables;
        const key = `refill:${user.id}:${Math.floor(clock.now() / DAY_MS)}`;
        if (amount <= 0 || !(await adjustChips(store, { user: user.id, key, amount })).isNew) {
          throw refused("no-refill");
        }
        return { ...user, ...(await chipsOf(store, user.id)) };
      },
    ),
    route(
      {
        name: "listOwnMatches",
        at: "GET /me/matches",
        summary: "The caller's matches, the most urgent first",
        needs,
        query: pageSchema,
        answer: z.array(answers.ownMatch),
      },
      async ({ request, response, query }) => {
        const { id } = await signedIn(callers, request);
        const { matches, last } = await ownMatches(host, id, query, untilClosed(response));
        linkNext(request, response, last);
        return matches;
      },
    ),
    route(
      {
        name: "getLedger",
        at: "GET /me/ledger",
        summary: "The caller's entries in the bank, the newest first",
        needs,
        query: ledgerQuery,
        answer: z.array(answers.ledgerEntry),
      },
      async ({ request, response, query }) => {
        const { id } = await signedIn(callers, request);
        // A new user's first entry, the starting chips, is written on the first look.
        await chipsOf(store, id);
        const entries = await ledgerOf(store.db, id, query);
        linkNext(request, response, entries[query.limit - 1]?.number);
        return entries;
      },
    ),
    route(
      {
        name: "exportMe",
        at: "GET /me/export",
        summary: "All that is stored about the caller",
        needs,
        answer: answers.unlisted,
      },
      async ({ request, response }) =>
        exportUser(host, await signedIn(callers, request), "user", untilClosed(response)),
    ),
    route(
      {
        name: "eraseMe",
        at: "DELETE /me",
        summary: "Erases the caller's name and chat, for good",
        needs,
      },
      async ({ request }) => eraseUser(host, (await signedIn(callers, request)).id),
    ),
  ];
}
