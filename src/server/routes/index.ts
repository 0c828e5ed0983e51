import { type RequestHandler, Router } from "express";
import { nestsDeeperThan } from "../../colyseus/screen.ts";
import type { RatedQueue } from "../../competition/queue.ts";
import type { Placing } from "../../matchmaking/placing.ts";
import { pastLimit } from "../../process/limits.ts";
import { RefusedError } from "../../protocol/errors.ts";
import type { Host } from "../../room/host.ts";
import type { Admin } from "../backend/admin.ts";
import { answerErrors } from "../http-error.ts";
import { jsonBody } from "../requests.ts";
import type { Settings } from "../settings.ts";
import { adminRoutes, onlyAdmin } from "./admin.ts";
import { gameRoutes } from "./games.ts";
import { withOpenApi } from "./openapi.ts";
import { METRICS, operatorRoutes } from "./operator.ts";
import { playRoutes } from "./play.ts";
import { ratingRoutes } from "./ratings.ts";
import { type Route, routerOf } from "./route.ts";
import { tournamentRoutes } from "./tournaments.ts";
import { authRoutes, meRoutes } from "./users.ts";

/** Every route of the protocol, and `more`. It touches no other path, so an app can have its own beside it. */
export async function allRoutes(
  host: Host,
  settings: Settings,
  {
    placing,
    queue,
    admin,
    more,
  }: { placing: Placing; queue: RatedQueue; admin: Admin; more: Route[] },
) {
  const { limits } = host;
  const { refillChips = Math.floor(settings.startingChips / 10) } = settings;
  const routes = withOpenApi(
    [
      ...authRoutes(host),
      ...meRoutes(host, refillChips),
      ...gameRoutes(host, queue),
      ...playRoutes(host, placing),
      ...ratingRoutes(host, queue),
      ...tournamentRoutes(host),
      ...adminRoutes(admin),
      ...more,
    ],
    [METRICS],
  );
  const checkNesting: RequestHandler = ({ body }, _response, next) => {
    if (!nestsDeeperThan(limits.nesting, body)) return next();
    throw new RefusedError(pastLimit(limits, "nesting", "The body is nested too deeply"));
  };
  const guards = {
    admin: [onlyAdmin(settings.adminToken)],
    body: [jsonBody(limits.frameBytes), checkNesting],
  };
  return Router()
    .use(await operatorRoutes(host, settings.operatorToken))
    .use(routerOf(routes, guards), answerErrors(host));
}
