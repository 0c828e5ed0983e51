import { type Request, type RequestHandler, type Response, Router } from "express";
import { z } from "zod";
import { parseOptions } from "../../engine/terms.ts";
import { objectIfEmpty } from "../../state/plain.ts";

/** What a route takes and gives. It both checks requests and describes the route in OpenAPI. */
export interface Contract<
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodType = z.ZodType,
> {
  /** A name for it in a generated client. */
  name: string;
  /** A method and a path, such as `GET /games/:game`. */
  at: `${"GET" | "POST" | "DELETE"} /${string}`;
  summary: string;
  /** What a caller needs to know beyond the summary. */
  description?: string;
  /** Whose token it needs. By default a user's token is taken, and is not needed. */
  needs?: "user" | "admin" | "operator";
  query?: Query;
  /** The headers that the handler reads, beside the token. */
  headers?: z.ZodObject;
  body?: Body;
  /** A body that the handler passes on unread, to be checked as a socket's request is. */
  passesOn?: z.ZodType;
  /** With none, the route answers 204, or sends a file itself. */
  answer?: z.ZodType;
  /** By status: what it may answer that is neither that nor a refusal. */
  otherAnswers?: Record<number, z.ZodType>;
}

/** One request, with its parts checked. */
export interface Asked<Query = unknown, Body = unknown> {
  query: Query;
  body: Body;
  /** A part of the path, by its name. */
  part(name: string): string;
  request: Request;
  response: Response;
}

/** A contract with its handler, which gives the answer. */
export interface Route extends Contract {
  handle(asked: Asked<never, never>): unknown;
}

const NO_QUERY = z.object({});

/** Declares a route. */
export function route<Query extends z.ZodObject, Body extends z.ZodType>(
  contract: Contract<Query, Body>,
  handle: (asked: Asked<z.output<Query>, z.output<Body>>) => unknown,
): Route {
  return { ...contract, handle };
}

/** The method and the path of a route. */
export function placeOf({ at }: Contract) {
  const [method = "", path = ""] = at.split(" ");
  return { method: method.toLowerCase() as "get" | "post" | "delete", path };
}

/** Serves some routes, behind what must run first for those that are an admin's or take a body. */
export function routerOf(
  routes: readonly Route[],
  first: Record<"admin" | "body", RequestHandler[]>,
) {
  const router = Router();
  for (const each of routes) {
    const { method, path } = placeOf(each);
    const guards = [
      ...(each.needs === "admin" ? first.admin : []),
      ...((each.body ?? each.passesOn) ? first.body : []),
    ];
    router[method](path, ...guards, async (request, response) => {
      const given = objectIfEmpty(request.body ?? {});
      const answer = await each.handle({
        query: parseOptions(each.query ?? NO_QUERY, { ...request.query }) as never,
        body: (each.body ? parseOptions(each.body, given) : given) as never,
        part: (name) => String(request.params[name]),
        request,
        response,
      });
      if (response.headersSent) return;
      if (answer === undefined) response.status(204).end();
      else response.json(answer);
    });
  }
  return router;
}
