import type { ResponseConfig, RouteConfig } from "@asteasolutions/zod-to-openapi";
import { z } from "zod";
import { error } from "./answers.ts";
import { type Contract, placeOf, type Route, route } from "./route.ts";

const INTRODUCTION = `A server for games with secrets. To play:

1. Read a game's rules in \`listGames\`.
2. Get a token from \`signIn\`, and send it as \`Authorization: Bearer TOKEN\`.
3. Take a seat with \`createMatch\`, \`findMatch\` or \`joinMatch\`.
4. Call \`getTurn\` with a \`wait\`. If its answer has a \`turn\`, fill in one of the turn's \`offers\`, and send that to \`move\` with the turn's \`id\`. Repeat until \`state.over\`.

A body is read as JSON, whatever its content type. A refusal has a status from 400 to 503 and an \`Error\` as its body. Status 503 means that you should try again. Pages on any origin may call, unless \`ALLOWED_ORIGINS\` is set.

A route that takes a \`limit\` answers with one page of a list. A full page has the header \`Link: <?after=...>; rel="next"\`, which is relative to the request.`;

const TOKENS = {
  user: "A guest's token, an agent's, or one that the studio's provider issued",
  admin: "The setting ADMIN_TOKEN",
  operator: "The setting OPERATOR_TOKEN",
};

const LINK = {
  description: "After a full page, the query of the next",
  schema: { type: "string" },
} as const;

const json = (schema: z.ZodType) => ({ "application/json": { schema } });

function responsesOf(contract: Contract): RouteConfig["responses"] {
  const { answer, otherAnswers = {}, query } = contract;
  const responses: Record<string, ResponseConfig> = {};
  if (answer) {
    const paged = query && "limit" in query.shape && { headers: { Link: LINK } };
    responses[200] = { description: "The answer", content: json(answer), ...paged };
  } else if (placeOf(contract).method === "get") {
    responses[200] = { description: "A file", content: { "*/*": { schema: { type: "string" } } } };
  } else {
    responses[204] = { description: "Done" };
  }
  for (const [status, schema] of Object.entries(otherAnswers)) {
    responses[status] = { description: "The answer", content: json(schema) };
  }
  return { ...responses, default: { description: "A refusal", content: json(error) } };
}

function operationOf(contract: Contract): RouteConfig {
  const { method, path } = placeOf(contract);
  const { name, summary, description, needs, query, headers, body = contract.passesOn } = contract;
  const parts = [...path.matchAll(/:(\w+)/g)].map(([, part]) => [part, z.string()]);
  return {
    method,
    path: path.replace(/:(\w+)/g, "{$1}"),
    operationId: name,
    summary,
    description,
    tags: [/^\/(\w+)/.exec(path)?.[1] as string],
    security: needs ? [{ [needs]: [] }] : [{}, { user: [] }],
    request: {
      params: z.object(Object.fromEntries(parts)),
      query,
      headers,
      body: body && { required: !body.safeParse({}).success, content: json(body) },
    },
    responses: responsesOf(contract),
  };
}

async function describe(contracts: readonly Contract[]) {
  const { OpenAPIRegistry, OpenApiGeneratorV31 } = await import("@asteasolutions/zod-to-openapi");
  const registry = new OpenAPIRegistry();
  for (const [name, description] of Object.entries(TOKENS)) {
    registry.registerComponent("securitySchemes", name, {
      type: "http",
      scheme: "bearer",
      description,
    });
  }
  for (const contract of contracts) registry.registerPath(operationOf(contract));
  const info = { title: "Facedown", version: "1", description: INTRODUCTION };
  // Relative to the document, so that it holds behind a proxy and under an app's own prefix.
  const document = { openapi: "3.1.0", info, servers: [{ url: "." }] };
  return new OpenApiGeneratorV31(registry.definitions).generateDocument(document);
}

/**
 * Adds `GET /openapi.json` to some routes. It also describes some `others` that are served
 * elsewhere, and is written when it is first asked for.
 */
export function withOpenApi(routes: readonly Route[], others: readonly Contract[]): Route[] {
  let document: Promise<object> | undefined;
  const contract = {
    name: "describeApi",
    at: "GET /openapi.json",
    summary: "This description",
    description:
      "It leaves out only `/matchmake`, which is for the Colyseus SDKs, the pages `/monitor` and `/inspect`, and routes of your own. A game's state and events are open objects in it, as are most answers under `/admin`.",
    answer: z.looseObject({ openapi: z.string() }),
  } as const;
  function send() {
    document ??= describe([...all, ...others]);
    return document;
  }
  const all: Route[] = [...routes, route(contract, send)];
  return all;
}
