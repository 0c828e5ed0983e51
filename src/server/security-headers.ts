import type { RequestHandler } from "express";
import helmet, { contentSecurityPolicy } from "helmet";
import type { Settings } from "./settings.ts";

const SELF = "'self'";

/** Our content security policy, with the sources that the settings add to it. */
function directivesFor({ allowedOrigins = [], contentSecurityPolicy: added = "" }: Settings) {
  const directives = {
    ...contentSecurityPolicy.getDefaultDirectives(),
    // A match may be on another process, under an address of its own.
    "connect-src": [SELF, "ws:", "wss:"],
    "style-src": [SELF, "'unsafe-inline'"],
    "font-src": [SELF],
    "frame-ancestors": [SELF, ...allowedOrigins],
  } as Record<string, string[]>;
  delete directives["upgrade-insecure-requests"];
  for (const directive of added.split(";")) {
    const [name, ...sources] = directive.trim().split(/\s+/);
    if (!name) continue;
    // A kind of source that has no directive falls back on `default-src`, and must keep that.
    const before = directives[name] ?? (name.includes("-src") ? [SELF] : []);
    const all = [...new Set([...before, ...sources])];
    directives[name] = all.length > 1 ? all.filter((source) => source !== "'none'") : all;
  }
  return directives;
}

/** Headers that keep a page to its own scripts. Those about TLS are left to the proxy. */
export const securityHeaders = (settings: Settings): RequestHandler => {
  const directives = directivesFor(settings);
  return helmet({
    contentSecurityPolicy: { useDefaults: false, directives },
    // This older header cannot name the origins that may frame the page.
    xFrameOptions: directives["frame-ancestors"]?.length === 1,
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    // Another site's page may show our images. Nothing private is reached without a token.
    crossOriginResourcePolicy: { policy: "cross-origin" },
    originAgentCluster: false,
  });
};
