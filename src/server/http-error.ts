import type { ErrorRequestHandler } from "express";
import { OptionsError } from "../engine/terms.ts";
import { type Limits, pastLimit } from "../process/limits.ts";
import type { Services } from "../process/services.ts";
import { HttpError, UNAVAILABLE } from "../protocol/errors.ts";
import { ReplayError } from "../replay/steps.ts";
import { isGeneral } from "../store/commits.ts";

function describe(error: unknown, limits: Limits): [number, string] | undefined {
  if (error instanceof HttpError) return [error.status, error.message];
  if (error instanceof OptionsError) return [400, error.message];
  if (error instanceof ReplayError) return [409, `${error.message}.`];
  // Express and its body parser mark the errors that are the client's.
  const { status, type } = error as { status?: number; type?: string };
  if (type === "entity.too.large")
    return [413, pastLimit(limits, "frameBytes", "The body is too large")];
  if (type === "entity.parse.failed") return [400, "The body is not valid JSON."];
  return status && status >= 400 && status < 500
    ? [status, "The request is malformed."]
    : undefined;
}

/** Answers any error as `{ error }`. One that we did not expect is logged, and not shown. */
export function answerErrors({ log, limits, heartbeat }: Services): ErrorRequestHandler {
  return (error, _request, response, _next) => {
    if (response.closed) return;
    // Proxies take a 503 to mean the whole server, so one request's own failure must not get it.
    const down = isGeneral(error) || heartbeat.problem !== undefined;
    const [status, message] =
      describe(error, limits) ?? (down ? [503, UNAVAILABLE] : [500, "The request failed."]);
    if (status >= 500) log.error({ err: error }, "A request failed");
    response.status(status).json({ error: message });
  };
}
