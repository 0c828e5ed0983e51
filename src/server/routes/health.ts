import { z } from "zod";
import type { Cluster } from "../../cluster/cluster.ts";
import { isReady } from "../../colyseus/matchmaker.ts";
import { because } from "../../engine/causes.ts";
import type { Host } from "../../room/host.ts";
import { type Route, route } from "./route.ts";

const readiness = z.object({ ready: z.boolean(), problem: z.string().optional() });

/** `/livez` and `/healthz`. Only our own server has them, as an app may have its own. */
export function healthRoutes({ heartbeat }: Host, cluster: Cluster | undefined): Route[] {
  return [
    route(
      {
        name: "checkAlive",
        at: "GET /livez",
        summary: "Answers as long as the process runs",
        answer: z.object({ alive: z.literal(true) }),
      },
      () => ({ alive: true }),
    ),
    route(
      {
        name: "checkReady",
        at: "GET /healthz",
        summary: "Whether the server can store moves",
        answer: readiness,
        otherAnswers: { 503: readiness },
      },
      ({ response }) => {
        const problem =
          (isReady() ? heartbeat.problem : because("shutting-down").message) ??
          (cluster?.reachable === false ? "Redis is out of reach." : undefined);
        response.status(problem ? 503 : 200);
        return { ready: !problem, problem };
      },
    ),
  ];
}
