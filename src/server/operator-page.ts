import { fileURLToPath } from "node:url";
import express, { Router } from "express";

/** The built page, from this file's place in `dist/`, or else in a checkout. */
const FOLDER = import.meta.url.endsWith(".js") ? "../../operator-page" : "../../dist/operator-page";

/** The page holds the token, so no setting loosens these, and no other page may frame or script it. */
const HEADERS = {
  "Content-Security-Policy":
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'",
  "X-Frame-Options": "DENY",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cache-Control": "no-cache",
};

/** Serves the operator's page at `/admin/`. Its files hold no data: that takes the token. */
export function operatorPage(): Router {
  const files = express.static(fileURLToPath(new URL(FOLDER, import.meta.url)), {
    setHeaders: (response) => response.set(HEADERS),
  });
  return Router().use("/admin", files);
}
