import { ServerError } from "@colyseus/core";
import type { ErrorRequestHandler, Response } from "express";
import { because } from "../engine/causes.ts";
import type { Refusal } from "../engine/refusal.ts";
import { OptionsError } from "../engine/terms.ts";
import { type Limits, pastLimit } from "../process/limits.ts";
import type { Services } from "../process/services.ts";
import { HttpError, RefusedError } from "../protocol/errors.ts";
import { ReplayError } from "../replay/steps.ts";
import { isGeneral } from "../store/commits.ts";

/** The `code` of an error that has no cause of its own, by its status. */
const CODES: Record<number, string> = {
  401: "unauthorized",
  403: "forbidden",
  404: "not-found",
  409: "conflict",
  500: "internal",
};

/** Answers with the refusal of a request that a socket could also send, and so under the same code. */
export function sendRefusal(response: Response, refusal: Refusal): void {
  const { message, ...rest } = refusal;
  response.status(new RefusedError(refusal).status).json({ error: message, ...rest });
}

function describe(error: unknown, limits: Limits): HttpError | RefusedError | undefined {
  if (error instanceof HttpError || error instanceof RefusedError) return error;
  const { message, status, type } = error as Error & { status?: number; type?: string };
  if (error instanceof OptionsError) {
    return new RefusedError(because("bad-option", { field: error.field, problem: message }));
  }
  if (error instanceof ReplayError) {
    return new RefusedError(because("no-replay", { problem: `${message}.` }));
  }
  // A room's `onAuth` throws these.
  if (error instanceof ServerError) {
    return new RefusedError(because("not-admitted", { problem: message }));
  }
  // Express and its body parser mark the errors that are the client's.
  if (type === "entity.too.large") {
    const tooLarge = new RefusedError(pastLimit(limits, "frameBytes", "The body is too large"));
    return Object.assign(tooLarge, { status: 413 });
  }
  if (type === "entity.parse.failed") return new HttpError(400, "The body is not valid JSON.");
  const isClients = status !== undefined && status >= 400 && status < 500;
  return isClients ? new HttpError(status, "The request is malformed.") : undefined;
}

/** Answers any error as `{ error, code }`. One that we did not expect is logged, and not shown. */
export function answerErrors({ log, limits, heartbeat }: Services): ErrorRequestHandler {
  return (error, _request, response, _next) => {
    if (response.closed) return;
    // Proxies take a 503 to mean the whole server, so one request's own failure must not get it.
    const down = isGeneral(error) || heartbeat.problem !== undefined;
    const known =
      describe(error, limits) ??
      (down ? new RefusedError(because("try-again")) : new HttpError(500, "The request failed."));
    if (known.status >= 500) log.error({ err: error }, "A request failed");
    const { code, cause, params } = (known as Partial<RefusedError>).refusal ?? {};
    const named = cause ?? code ?? CODES[known.status] ?? "bad-request";
    response.status(known.status).json({ error: known.message, code: named, params });
  };
}
