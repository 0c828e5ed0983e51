import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Request } from "express";
import type { Store } from "../store/store.ts";
import { isSecret } from "./requests.ts";

const LOOPBACK_ADDRESS = /^(::1|(::ffff:)?127(\.\d+){3})$/;
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/i;
const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip)$/;

/** Whether a request was made on this machine, and not on behalf of anyone or any page elsewhere. */
export function isFromDeveloper({ socket, headers }: IncomingMessage): boolean {
  const { host = "", origin, "sec-fetch-site": site = "none" } = headers;
  return (
    LOOPBACK_ADDRESS.test(socket.remoteAddress ?? "") &&
    // A tunnel or a proxy connects from this machine too.
    !Object.keys(headers).some((name) => PROXY_HEADER.test(name)) &&
    // A hostile site can point its own name at 127.0.0.1.
    LOOPBACK_HOST.test(host) &&
    // And any page that the developer has open can call localhost.
    (origin === undefined || origin === `http://${host}`) &&
    (site === "none" || site === "same-origin")
  );
}

/** The secret in the inspector's link. It is stored, so that the link outlives each restart. */
export const inspectorKey = (store: Store) =>
  store.setting("inspector-key", randomBytes(24).toString("base64url"));

/** Browsers share cookies among ports, so each server on a machine needs a name of its own. */
export const cookieName = ({ socket }: Request) => `facedown-inspector-${socket.localPort}`;

/** Whether a request may use the inspector. A plain proxy looks like the developer, so the key decides. */
export function mayInspect(request: Request, key: string): boolean {
  const cookie = new RegExp(`(?:^|; )${cookieName(request)}=([^;]*)`).exec(
    request.headers.cookie ?? "",
  );
  return isFromDeveloper(request) && isSecret(String(request.query.key ?? cookie?.[1]), key);
}
