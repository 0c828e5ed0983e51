import { readdirSync, readFileSync } from "node:fs";
import type { Server } from "node:http";
import { join } from "node:path";
import { matchMaker } from "@colyseus/core";
import type { Express } from "express";
import { Client, type GameInfo } from "facedown/client";
import { type GameRoomClass, serve } from "facedown/server";
import { theHost } from "../../src/room/host.ts";
import { CLOSE } from "../../src/room/protocol.ts";
import { meter } from "../../src/server/metrics.ts";
import { describeRoutes, notingMounts } from "./routes.ts";

const SENDING = /(?:messageFrame|\.tell|client\.send|\.broadcast)\(\s*"([^"]+)"/g;

/** No list in a room says what it may send, so this reads the calls that do. */
function messagesSent(): string[] {
  const files = ["src", "rooms"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
  );
  const sent = files
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) => [...readFileSync(file, "utf8").matchAll(SENDING)])
    .map(([, type]) => String(type));
  return [...new Set(sent)].sort();
}

function requestsOf(id: string): string {
  const room = matchMaker.getLocalRoomById(id) as unknown as {
    onMessageEvents: { events: object };
  };
  const types = Object.keys(room.onMessageEvents.events).filter((type) => !type.startsWith("_"));
  return types.sort().join(", ");
}

function describeGame({ id, name: _, rules, classes, ...rest }: GameInfo): string[] {
  const options = Object.entries((rules as { properties?: object }).properties ?? {});
  const fieldsOf = ({ fields }: GameInfo["classes"][number]) =>
    fields.map(({ name, collection, filter, class: held }) => {
      const brackets = { array: "[]", map: "{}", none: "" }[collection ?? "none"];
      const inner = held === undefined ? "" : `: ${classes[held]?.name}`;
      return `${name}${filter ? "?" : ""}${inner}${brackets}`;
    });
  return [
    id,
    ...Object.entries(rest).map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`),
    ...options.map(
      ([key, { description: _, title: __, ...schema }]) =>
        `  rules.${key}: ${JSON.stringify(schema)}`,
    ),
    ...new Set(classes.map((each) => `  state ${each.name}: ${fieldsOf(each).join(", ")}`)),
  ];
}

function describeMetrics(): string[] {
  const metrics = meter(theHost()).getMetricsAsArray() as {
    name: string;
    type: unknown;
    labelNames?: string[];
  }[];
  return metrics
    .filter(({ name }) => name.startsWith("facedown_"))
    .map(({ name, type, labelNames = [] }) => `${name}{${labelNames.join(",")}} ${type}`)
    .sort();
}

/** Starts a server for some games, sits down at each, and notes what it serves. */
export async function describeServer(rooms: readonly GameRoomClass[]) {
  const operatorToken = crypto.randomUUID();
  const where = { host: "127.0.0.1", port: 0, databaseUrl: "sqlite::memory:" };
  const server = await notingMounts(() =>
    serve({ rooms, ...where, operatorToken, logLevel: "silent" }),
  );
  try {
    const client = new Client(server.url);
    await client.signIn("Ann");
    const sessions = [];
    for (const { game } of rooms) sessions.push(await client.create(game.spec.id));
    const lobby = await client.colyseus.joinOrCreate("lobby");
    lobby.onMessage("*", () => {});
    const requests = [...sessions, { game: "lobby", id: lobby.roomId }].map(
      ({ game, id }) => `${game}: ${requestsOf(id)}`,
    );
    const [{ game, id }] = sessions as [(typeof sessions)[number]];
    const [app] = (server.colyseus.transport.server as Server).listeners("request");
    const routes = await describeRoutes(app as Express, (path) =>
      fetch(server.url + path.replace(":game", game).replace(":id", id), {
        headers: { authorization: `Bearer ${client.token}` },
      }),
    );
    const games = (await client.get<GameInfo[]>("/games")).flatMap(describeGame);
    for (const session of sessions) session.close();
    await lobby.leave();
    const closeCodes = Object.entries(CLOSE).map(([name, code]) => `${code} ${name}`);
    return {
      routes,
      metrics: describeMetrics(),
      requests,
      messages: messagesSent(),
      closeCodes,
      games,
    };
  } finally {
    await server.close();
  }
}
