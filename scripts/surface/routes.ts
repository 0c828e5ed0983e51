import { type Express, Router } from "express";

/** The parts of Express's layers that are read here. `mountedAt` is ours. */
interface Layer {
  route?: { path: string; methods: Record<string, boolean> };
  handle: { stack?: Layer[] };
  mountedAt?: string;
}

/** Express forgets the path that a router was mounted at, so it is noted while an app is built. */
export async function notingMounts<T>(build: () => Promise<T>): Promise<T> {
  const { use } = Router.prototype;
  Router.prototype.use = function (this: { stack: Layer[] }, ...given: unknown[]) {
    const from = this.stack.length;
    use.apply(this, given);
    const [path] = given;
    if (typeof path !== "string" || path === "/") return this;
    for (const layer of this.stack.slice(from)) layer.mountedAt = path;
    return this;
  };
  return build().finally(() => Object.assign(Router.prototype, { use }));
}

function routesIn(stack: Layer[], above: string): [method: string, path: string][] {
  return stack.flatMap(({ route, handle, mountedAt = "" }): [string, string][] => {
    // What is under the monitor is Colyseus's own.
    if (mountedAt === "/monitor") return [["get", mountedAt]];
    if (!route) return routesIn(handle.stack ?? [], above + mountedAt);
    const path = (above + route.path).replace(/(?<=.)\/$/, "");
    return Object.keys(route.methods).map((method) => [method, path]);
  });
}

function outline(answer: unknown): string {
  if (Array.isArray(answer)) return `[${outline(answer[0])}]`;
  return answer ? `{ ${Object.keys(answer).join(", ")} }` : "";
}

/**
 * An app's routes. Each GET is called, to learn which parts of the query it reads and which fields
 * it answers with. `get` fills in the path's parameters.
 */
export async function describeRoutes(
  app: Express,
  get: (path: string) => Promise<Response>,
): Promise<string[]> {
  const asked = new Set<string>();
  const query = new Proxy({}, { get: (_, name) => void asked.add(String(name)) });
  app.set("query parser", () => query);
  const routes = routesIn(app.router.stack as Layer[], "");
  const lines: string[] = [];
  for (const [method, path] of routes.sort(([, one], [, other]) =>
    one < other ? -1 : +(one > other),
  )) {
    asked.clear();
    const response = method === "get" ? await get(path) : undefined;
    const body = (await response?.text()) ?? "";
    const isJson = response?.ok && response.headers.get("content-type")?.includes("json");
    const names = [...asked].filter((name) => /^\w+$/.test(name)).sort();
    const address = names.length > 0 ? `${path}?${names.join("&")}` : path;
    lines.push(
      `${method.toUpperCase()} ${address}${isJson ? ` -> ${outline(JSON.parse(body))}` : ""}`,
    );
  }
  return [...new Set(lines)];
}
