import type { IncomingMessage } from "node:http";
import type { RequestHandler } from "express";
import { HttpError } from "../protocol/errors.ts";

/** Whether a request may come from where it does. Only browsers send an origin. */
export function isAllowed(
  { headers }: IncomingMessage,
  origins: readonly string[] | undefined,
): boolean {
  const { origin, host } = headers;
  if (origin === undefined || origins === undefined || origins.includes(origin)) return true;
  return URL.canParse(origin) && new URL(origin).host === host;
}

/** Lets pages of some origins, or of any, use the stock client, which always sends credentials. */
export function allowOrigins(origins: readonly string[] | undefined): RequestHandler {
  return (request, response, next) => {
    const { origin } = request.headers;
    response.vary("Origin, Access-Control-Request-Headers");
    if (!isAllowed(request, origins))
      throw new HttpError(403, "This origin is not in ALLOWED_ORIGINS.");
    // A browser remembers the operator's password, so no other page may read these routes.
    if (origin && !/^\/(metrics|monitor)/i.test(request.path)) {
      response.set({
        "Access-Control-Allow-Origin": origin,
        "Access-Control-Allow-Credentials": "true",
        "Access-Control-Allow-Methods": "GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS",
        // Apps add headers of their own, as for tracing.
        "Access-Control-Allow-Headers":
          request.get("access-control-request-headers") ?? "Authorization",
        "Access-Control-Allow-Private-Network": "true",
        "Access-Control-Expose-Headers": "Link, Content-Disposition, Date",
        "Access-Control-Max-Age": "7200",
      });
    }
    if (request.method === "OPTIONS") response.status(204).end();
    else next();
  };
}
