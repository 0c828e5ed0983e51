import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import { seededChance } from "facedown";
import { calculateJwkThumbprint, exportJWK, generateKeyPair, SignJWT } from "jose";
import { OpenAPIClientAxios } from "openapi-client-axios";
import { expect, test } from "vitest";
import { rooms } from "../../rooms/index.ts";
import { randomMove } from "../../src/engine/offers.ts";
import { ADMIN_TOKEN } from "../backend/studio.ts";
import { dealFrom } from "../support/seed.ts";
import { testServer } from "../support/server.ts";

const OPERATOR_TOKEN = "the-operator-token-of-the-tests";
const settings = {
  adminToken: ADMIN_TOKEN,
  operatorToken: OPERATOR_TOKEN,
  databaseUrl: "sqlite::memory:",
};
const { url, colyseus } = await testServer({ rooms, ...settings });
const document = await (await fetch(`${url}/openapi.json`)).json();
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);

/** The document, with every object closed to the fields that it does not list. */
const closed = JSON.parse(JSON.stringify(document), (key, value) =>
  value?.type === "object" && value.properties && key !== "properties"
    ? { additionalProperties: false, ...value }
    : value,
);
const ajv = new Ajv2020({ strict: false }).addSchema(closed, "api");

function expectToFit(data, ...place) {
  const pointer = [...place, "content", "application/json", "schema"].map((part) =>
    encodeURIComponent(String(part).replaceAll("/", "~1")),
  );
  const fits = ajv.getSchema(`api#/paths/${pointer.join("/")}`);
  expect(
    fits(data) ? [] : fits.errors,
    `${place.join(" ")}: ${ajv.errorsText(fits.errors)}`,
  ).toEqual([]);
}

const client = await new OpenAPIClientAxios({
  definition: structuredClone(document),
  withServer: { url: new URL(document.servers[0].url, `${url}/openapi.json`).href },
  axiosConfigDefaults: { validateStatus: null, proxy: false },
}).init();

/** The generated client with a token. It holds each body and each answer to the document. */
const clientFor = (token) =>
  Object.fromEntries(
    operations.map(({ path, method, operationId, responses }) => [
      operationId,
      async (parameters, body, expected = responses[200] ? 200 : 204) => {
        if (body) expectToFit(body, path, method, "requestBody");
        const headers = token && { authorization: `Bearer ${token}` };
        const { status, data } = await client[operationId](parameters, body, { headers });
        expect(status, `${operationId}: ${data.error}`).toBe(expected);
        const listed = responses[status] ? status : "default";
        if (responses[listed].content?.["application/json"])
          expectToFit(data, path, method, "responses", listed);
        return data;
      },
    ]),
  );

async function newGuest(name) {
  const { user, token } = await clientFor().signIn(null, { options: { name } });
  return { ...clientFor(token), id: user.id };
}

test("a validator accepts the document, and would not accept a broken one", async () => {
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  expect((await new Validator().validate({ ...document, info: {} })).valid).toBe(false);
  expect(
    document.paths["/games/{game}/{id}/turn"].get.parameters.map(({ schema }) => schema.type),
  ).toEqual(["string", "string", "number", "integer"]);
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
});

test("it has every route of the server, but for the stock client's matchmaking", () => {
  const routesIn = ({ stack = [] }) =>
    stack.flatMap(({ route, handle }) =>
      route
        ? Object.keys(route.methods).map((method) => `${method} ${route.path}`)
        : routesIn(handle),
    );
  const [app] = colyseus.transport.server.listeners("request");
  const described = operations.map(
    ({ method, path }) => `${method} ${path.replace(/{(\w+)}/g, ":$1")}`,
  );
  expect(routesIn(app.router).sort()).toEqual(
    [...described, "post /matchmake/:method/:name"].sort(),
  );
});

test("a client that is generated from it plays a match, and every route that reads fits it", async () => {
  dealFrom("anywhere");
  const [ann, bo] = [await newGuest("Ann"), await newGuest("Bo")];
  const terms = { pace: 0, turnSeconds: 60, rules: { points: 2, stake: 10 } };
  const game = "backgammon";
  const match = { game, id: (await ann.createMatch({ game, "Idempotency-Key": "one" }, terms)).id };
  expect(await bo.findMatch({ game }, terms)).toEqual({ id: match.id, seat: 1 });
  await ann.joinMatch(match, {});
  await ann.chat(match, { text: "Good luck" });
  await ann.act(match, { id: 1, name: "pause" });
  const idle = (await ann.getTurn(match)).turn ? bo : ann;
  await idle.plan(match, { moves: [{ name: "roll" }] });
  expect((await idle.getTurn(match)).plan.moves).toHaveLength(1);
  expect((await ann.act(match, { id: 2, name: "fly" }, 400)).code).toBe("unknown-move");
  await idle.plan(match, { moves: [] });

  const chance = seededChance(1);
  for (let seen = await ann.getTurn(match); !seen.state.over; seen = await ann.getTurn(match)) {
    const mover = [ann, bo][seen.waiting[0] ?? 0];
    const { turn } = await mover.getTurn({ ...match, wait: 1, after: 0 });
    if (turn) await mover.move(match, { turn: turn.id, ...randomMove(turn.offers, chance) });
  }
  expect((await ann.getMatch(match)).result.winners).toHaveLength(1);
  await bo.rematch(match);

  const table = { game, id: (await ann.createMatch({ game }, { start: "host" })).id };
  const { code } = (await ann.getTurn(table)).host;
  const admin = clientFor(ADMIN_TOKEN);
  const cup = await admin.admin_createTournament(null, {
    game,
    name: "Cup",
    format: "swiss",
    maxPlayers: 2,
  });
  for (const player of [ann, bo]) await player.enterTournament({ id: cup.id });

  const callers = { user: ann, admin, operator: clientFor(OPERATOR_TOKEN) };
  for (const { method, path, operationId, security, parameters = [] } of operations) {
    if (method !== "get") continue;
    const known = {
      ...match,
      name: "mat",
      search: "Ann",
      code,
      ...(path.includes("/tournaments/") && { id: cup.id }),
      ...(path.includes("/users/") && { id: ann.id }),
    };
    const needed = parameters
      .filter(({ required }) => required)
      .map(({ name }) => [name, known[name]]);
    await callers[Object.keys(security.at(-1))[0]][operationId](Object.fromEntries(needed));
  }
});

test("the routes that change users fit it", async () => {
  const [ann, admin, anyone] = [await newGuest("Ann"), clientFor(ADMIN_TOKEN), clientFor()];
  const user = { id: ann.id };
  await ann.rename(null, { name: "Anna" });
  await anyone.redeemTransfer(null, { code: (await ann.offerTransfer()).code });
  const { publicKey, privateKey } = await generateKeyPair("EdDSA");
  const key = await exportJWK(publicKey);
  const claims = {
    sub: await calculateJwkThumbprint(key),
    aud: (await anyone.getAgentTerms()).audience,
  };
  const proof = await new SignJWT(claims)
    .setProtectedHeader({ alg: "EdDSA" })
    .setExpirationTime("1m")
    .sign(privateKey);
  await anyone.registerAgent(null, { name: "Agent", key, proof });
  await clientFor(proof).revokeAgent();
  await admin.admin_adjustChips(user, { amount: -(await ann.getMe()).balance, key: "all" });
  await ann.refill();
  const { id } = await admin.admin_createMatch(null, { game: "arena", players: [ann.id, null] });
  await ann.joinMatch({ game: "arena", id });
  await admin.admin_kick({ id }, { seat: 0 });
  await admin.admin_retryEvents(null, {});
  for (const name of ["mute", "unmute", "ban", "unban", "revokeTokens", "eraseUser"])
    await admin[`admin_${name}`](user);
  await (await newGuest("Bo")).eraseMe();
  expect((await anyone.getMe(null, undefined, 401)).code).toBe("unauthorized");
});
