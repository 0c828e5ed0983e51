import compression from "compression";
import historyFallback from "connect-history-api-fallback";
import express, { Router } from "express";

/** The addresses of the protocol. A mistake in one gets a 404, and never the page. */
const PROTOCOL =
  /^\/(admin|auth|codes|games|healthz|inspect|leaderboards|livez|matchmake|me|metrics|monitor|queues|tournaments)(\/|$)/i;
/** A file that Vite has named after a hash of its content, as in `assets/index-B7xq_2Lk.js`. */
const HASHED = /[\\/]assets[\\/][^\\/]+-(?![a-z-]{8}\.)[\w-]{8}\.\w+$/;

/** Serves a folder's files compressed, and its `index.html` to a browser that opens any other path. */
export function pageRoutes(folder: string): Router {
  const files = express.static(folder, {
    setHeaders(response, path) {
      const lasting = HASHED.test(path);
      response.set("Cache-Control", lasting ? "public, max-age=31536000, immutable" : "no-cache");
    },
  });
  return Router()
    .use(compression(), files)
    .use((request, response, next) => {
      response.vary("Accept");
      next(PROTOCOL.test(request.path) ? "router" : undefined);
    })
    .use(historyFallback({ htmlAcceptHeaders: ["text/html"] }), files);
}
