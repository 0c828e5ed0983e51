import type { IncomingMessage } from "node:http";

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
