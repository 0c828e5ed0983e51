// An ordinary Colyseus app with a room of its own, and one of Facedown's beside it.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Client, Room, Server } from "@colyseus/core";
import { Schema, type } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { PokerMarioKartRoom } from "facedown/rooms/poker-mario-kart";
import { mount } from "facedown/server";

class Tally extends Schema {
  @type("number") clicks = 0;
}

class CounterRoom extends Room {
  override state = new Tally();
  override messages = { click: () => ++this.state.clicks };
}

class BackRoom extends PokerMarioKartRoom {
  static onAuth(_token: string, options: { extra?: { password?: string } }) {
    if (options.extra?.password !== "swordfish") throw new Error("That is not the password.");
    return true;
  }

  override messages = {
    honk: (client: Client) => this.broadcast("honked", { seat: this.seatOf(client) }),
  };

  override async onJoin(client: Client) {
    await super.onJoin(client);
    client.send("welcome", `Welcome, ${this.userOf(client)?.name}.`);
  }
}

const facedown = await mount({ rooms: [BackRoom] });
const http = createServer();
const server = new Server({
  transport: new WebSocketTransport({ server: http }),
  greet: false,
  express: (app) => void app.use(facedown.routes),
});
server.define("counter", CounterRoom);
server.onShutdown(facedown.close);

await server.listen(Number(process.env.PORT ?? 2567), "127.0.0.1");
const { port } = http.address() as AddressInfo;
console.log(`The app is ready at http://127.0.0.1:${port}`);
