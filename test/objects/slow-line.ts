import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** The address of a way to a server that holds every byte back, each way, until the test ends. */
export async function slowLine(url, ms) {
  const sockets = new Set();
  const relay = (from, to) => {
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => setTimeout(() => to.write(bytes), ms));
    from.on("close", () => setTimeout(() => to.end(), ms));
    from.on("error", () => {});
  };
  const proxy = createServer((near) => {
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    relay(near, far);
    relay(far, near);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return `http://127.0.0.1:${proxy.address().port}`;
}
