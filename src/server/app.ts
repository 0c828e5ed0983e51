import { createServer, IncomingMessage, type Server, ServerResponse } from "node:http";
import { matchMaker } from "@colyseus/core";
import express, { type Express, type RequestHandler, type Router } from "express";
import { isReady } from "../colyseus/matchmaker.ts";
import { HttpError, type RefusedError, refused } from "../protocol/errors.ts";
import { answerErrors } from "./http-error.ts";
import type { Process } from "./mount.ts";
import { operatorPage } from "./operator-page.ts";
import { allowOrigins } from "./origins.ts";
import { pageRoutes } from "./page.ts";
import { authContextOf, jsonBody } from "./requests.ts";
import { securityHeaders } from "./security-headers.ts";
import type { Settings } from "./settings.ts";

/** Colyseus's own route for this takes a body of any size, and cannot tell who is calling. */
const matchmake: RequestHandler<{ method: string; name: string }> = async (request, response) => {
  if (!isReady()) throw refused("shutting-down");
  const { method, name } = request.params;
  const context = authContextOf(request);
  try {
    response.json(await matchMaker.controller.invokeMethod(method, name, request.body, context));
  } catch (error) {
    const { code, message, refusal } = error as Pick<RefusedError, "code" | "message"> &
      Partial<RefusedError>;
    const status = Number.isInteger(code) && code >= 400 && code < 600 ? code : 523;
    response.status(status).json({
      code: status,
      error: message,
      cause: refusal?.cause ?? refusal?.code,
      params: refusal?.params,
    });
  }
};

/** Everything that our own server answers over HTTP. */
export function createApp(
  { host }: Process,
  settings: Settings,
  routes: Router[],
  page: string | undefined,
): Express {
  const app = express()
    .disable("x-powered-by")
    .set("trust proxy", settings.trustProxy)
    .set("etag", false);
  app.use(allowOrigins(settings.allowedOrigins));
  app.post("/matchmake/:method/:name", jsonBody(host.limits.frameBytes), matchmake);
  app.use(securityHeaders(settings));
  if (settings.adminToken) app.use(operatorPage());
  app.use(routes);
  if (page) app.use(pageRoutes(page));
  app.use(() => {
    throw new HttpError(404, "There is nothing at this address.");
  });
  return app.use(answerErrors(host));
}

/** An HTTP server that is tuned for an Express app. The caller connects the app to it. */
export function httpServerFor(app: Express): Server {
  // Express sets each request's prototype, which is slow unless the request already has that one.
  class Request extends IncomingMessage {
    declare wantsUpgrade: boolean;

    /** Only a WebSocket is an upgrade. An offer of HTTP/2, as Java makes, is an ordinary request. */
    get upgrade(): boolean {
      return this.wantsUpgrade && /\bwebsocket\b/i.test(this.headers.upgrade ?? "");
    }

    set upgrade(wanted: boolean) {
      this.wantsUpgrade = wanted;
    }
  }
  class Response<Asked extends IncomingMessage> extends ServerResponse<Asked> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);
  const server = createServer({
    IncomingMessage: Request,
    ServerResponse: Response,
    // Longer than clients and proxies keep an idle connection, so that they always close it first.
    keepAliveTimeout: 75_000,
  });
  // Node sets no limit on the time to read an answer. WebSockets are exempt from this one.
  return server.setTimeout(120_000);
}
