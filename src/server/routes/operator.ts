import { type Request, type RequestHandler, Router } from "express";
import { HttpError } from "../../protocol/errors.ts";
import type { Host } from "../../room/host.ts";
import { isSecret } from "../requests.ts";

/** A bearer token, as Prometheus sends it, or the password of a browser's sign-in box. */
function credentialOf({ headers }: Request): string {
  const [scheme = "", value = ""] = (headers.authorization ?? "").split(" ");
  if (scheme.toLowerCase() !== "basic") return value;
  const pair = Buffer.from(value, "base64").toString();
  return pair.slice(pair.indexOf(":") + 1);
}

function onlyFor(token: string | undefined): RequestHandler {
  return (request, response, next) => {
    if (token && isSecret(credentialOf(request), token)) return next();
    response.set("WWW-Authenticate", 'Basic realm="Facedown operator"');
    throw new HttpError(
      401,
      token ? "This needs the operator's token." : "This is off until OPERATOR_TOKEN is set.",
    );
  };
}

/** `/metrics` and `/monitor`. Without an operator's token they stay shut, and nothing is counted. */
export async function operatorRoutes(host: Host, token: string | undefined): Promise<Router> {
  const routes = Router().use(["/metrics", "/monitor"], onlyFor(token));
  if (!token) return routes;
  const [{ meter }, { monitor }] = await Promise.all([
    import("../metrics.ts"),
    import("@colyseus/monitor"),
  ]);
  const metrics = meter(host, host.runtime.games.keys());
  return routes
    .get("/metrics", async (_request, response) => {
      response.type(metrics.contentType).send(await metrics.metrics());
    })
    .use("/monitor", (request, _response, next) => {
      // Its `call` route would run any method of a room, and read any field: the seed among them.
      if (/^\/(|api\/?|api\/room\/?|assets\/[\w.-]+)$/.test(request.path)) return next();
      throw new HttpError(403, "The monitor is for looking only.");
    })
    .use("/monitor", monitor());
}
