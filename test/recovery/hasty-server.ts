// The soak's server with a planted fault: it replies first, and stores afterwards.
import { Store } from "../../src/store/store.ts";

const { write } = Store.prototype;
Store.prototype.write = async function (what) {
  setTimeout(() => write.call(this, what), 150);
  return { kind: "stored" };
};

await import("../../loadtest/soak/server.ts");
