import { z } from "zod";
import { error } from "./answers.ts";
import { placeOf, type Route, route } from "./route.ts";

const json = (schema: z.ZodType) => ({ "application/json": { schema } });

async function describe(routes: readonly Route[]) {
  const { OpenAPIRegistry, OpenApiGeneratorV31 } = await import("@asteasolutions/zod-to-openapi");
  const registry = new OpenAPIRegistry();
  for (const name of ["user", "admin"]) {
    registry.registerComponent("securitySchemes", name, { type: "http", scheme: "bearer" });
  }
  for (const each of routes) {
    const { method, path } = placeOf(each);
    const { name, summary, needs, query, answer } = each;
    const body = each.body ?? each.passesOn;
    const parts = [...path.matchAll(/:(\w+)/g)].map(([, part]) => [part, z.string()]);
    registry.registerPath({
      method,
      path: path.replace(/:(\w+)/g, "{$1}"),
      operationId: name,
      summary,
      security: needs ? [{ [needs]: [] }] : [{}, { user: [] }],
      request: {
        params: z.object(Object.fromEntries(parts)),
        query,
        body: body && { content: json(body) },
      },
      responses: {
        ...(answer
          ? { 200: { description: "The answer", content: json(answer) } }
          : {
              [method === "get" ? 200 : 204]: { description: method === "get" ? "A file" : "Done" },
            }),
        default: { description: "A refusal", content: json(error) },
      },
    });
  }
  const info = { title: "Facedown", version: "1" };
  const document = { openapi: "3.1.0", info, servers: [{ url: "/" }] };
  return new OpenApiGeneratorV31(registry.definitions).generateDocument(document);
}

/** Adds `GET /openapi.json` to some routes. It is written when it is first asked for. */
export function withOpenApi(routes: readonly Route[]): Route[] {
  let document: Promise<object> | undefined;
  const contract = {
    name: "describeApi",
    at: "GET /openapi.json",
    summary: "This description",
    answer: z.looseObject({ openapi: z.string() }),
  } as const;
  function send() {
    document ??= describe(all);
    return document;
  }
  const all: Route[] = [...routes, route(contract, send)];
  return all;
}
