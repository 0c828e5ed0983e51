import { join } from "node:path";
import express, { type Request, Router } from "express";
import { z } from "zod";
import type { Game } from "../engine/definition.ts";
import { parseOptions } from "../engine/terms.ts";
import { HttpError } from "../protocol/errors.ts";
import type { Inspection } from "../protocol/inspector.ts";
import { storedSummary } from "../replay/summary.ts";
import { Timeline } from "../replay/timeline.ts";
import type { Host } from "../room/host.ts";
import { newestMatches } from "../store/listings.ts";
import type { Store } from "../store/store.ts";
import type { MatchRow } from "../store/write.ts";
import { cookieName, mayInspect } from "./inspect-access.ts";
import { hostedOf, rowOf } from "./requests.ts";

const MAX_MATCHES = 50;
/** How many inputs are listed on each side of a step. */
const LOG_REACH = 60;

const stepSchema = z.object({ step: z.coerce.number().int().min(0).optional() });

async function inspect(
  store: Store,
  game: Game,
  row: MatchRow,
  wanted?: number,
): Promise<Inspection> {
  const timeline = new Timeline(store, game, row);
  const steps = await timeline.steps();
  const step = wanted ?? steps;
  if (step > steps) throw new HttpError(400, `step: must be from 0 to ${steps}.`);
  const { match: earlier } = await timeline.seek(Math.max(0, step - 1));
  const { match, step: made } = await timeline.seek(step);
  const taken = match.state.seats.filter(({ status }) => status !== "empty");
  const entries = await store.entries(row.id, Math.max(1, step - LOG_REACH), 2 * LOG_REACH);
  return {
    game: row.game,
    step,
    steps,
    waiting: match.waiting,
    views: [...taken.map(({ seat }) => seat), null].map((seat) => ({
      seat,
      state: match.sentView(seat),
      before: earlier.sentView(seat),
      events: made ? match.events(made, seat) : [],
      offers: seat === null ? [] : (match.turn(seat)?.offers ?? []),
      chosen: seat === null ? null : match.chosen(seat),
    })),
    whole: match.state,
    log: entries.map((entry) => ({ step: entry.step, input: JSON.parse(entry.input) })),
  };
}

/** Serves the page that has the inspector at `/?inspector`, where `/` is a studio's own page. */
const besideOwnPage = (root: string) =>
  Router()
    .get("/", ({ query }, response, next) =>
      "inspector" in query ? response.sendFile("index.html", { root }) : next(),
    )
    .use("/assets", express.static(join(root, "assets")));

/** The routes under `/inspect`, which give away every secret of every match. For development only. */
export function inspectRoutes(host: Host, key: string, page?: string): Router {
  const { store, log, runtime } = host;
  log.warn("The inspector shows every secret to whoever has its link");

  async function matchOf({ params }: Request) {
    const row = await rowOf(host, String(params.id));
    return { row, game: hostedOf(host, row.game).game };
  }

  const routes = Router()
    .use((request, response, next) => {
      if (!mayInspect(request, key)) {
        throw new HttpError(
          403,
          "Open the inspector on localhost, by the link that the server printed.",
        );
      }
      response.set("Cache-Control", "no-store");
      next();
    })
    .get("/open", (request, response) => {
      const cookie = { httpOnly: true, sameSite: "strict" } as const;
      const screen = `../${page ? "?inspector" : ""}#/inspect`;
      response.cookie(cookieName(request), key, cookie).redirect(screen);
    })
    .get("/", async (_request, response) => {
      const rows = await newestMatches(store.db, MAX_MATCHES);
      const hosted = rows.filter((row) => runtime.games.has(row.game));
      response.json(hosted.map(storedSummary));
    })
    .get("/:id", async (request, response) => {
      const { row, game } = await matchOf(request);
      const { step } = parseOptions(stepSchema, request.query);
      response.json(await inspect(store, game, row, step));
    })
    .get("/:id/steps", async (request, response) => {
      const { row } = await matchOf(request);
      response.json({ steps: await store.lastStep(row.id) });
    });

  return (
    Router()
      // The page learns of the inspector from a request that never fails.
      .head("/games", (request, response, next) => {
        if (mayInspect(request, key)) response.set("Facedown-Inspector", "/inspect");
        next();
      })
      .use("/inspect", routes)
      .use(page ? besideOwnPage(page) : Router())
  );
}
