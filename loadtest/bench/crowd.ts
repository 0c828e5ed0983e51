import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Room } from "@colyseus/sdk";
import { Client } from "facedown/client";
import { WebSocket } from "ws";
import { fewAtOnce } from "../few-at-once.ts";

const FRAME_HEADER_BYTES = 2;

/** Sends messages of some size through the floor to a crowd, each once all have had the last. */
export async function rawCrowd(url: string, count: number, bytes: number) {
  const address = `${url}/${randomUUID()}`;
  const sockets: WebSocket[] = [];
  let [unseen, wake] = [0, () => {}];
  await fewAtOnce(Array.from({ length: count }), async () => {
    const socket = new WebSocket(address).on("message", () => --unseen === 0 && wake());
    sockets.push(socket);
    await once(socket, "open");
  });
  return {
    send: () =>
      new Promise<void>((resolve) => {
        [unseen, wake] = [count, resolve];
        sockets[0]?.send(Buffer.alloc(bytes - FRAME_HEADER_BYTES));
      }),
    dismiss() {
      for (const socket of sockets) socket.close();
    },
  };
}

/** The spectators of one match of Overtake on Facedown. */
export class Crowd {
  private readonly rooms: Room[] = [];
  private updates = 0;
  private wake = () => {};

  /** Resolves once they have all joined, each as a new guest, and have the state. */
  async gather(url: string, match: string, count: number): Promise<void> {
    await fewAtOnce(Array.from({ length: count }), async () => {
      const room = await new Client(url).colyseus.joinById(match, { watch: true });
      this.rooms.push(room);
      room.onMessage("update", () => {
        this.updates++;
        this.wake();
      });
    });
    await this.sees(0);
  }

  /** Resolves once each has had the update for joining, and one for each of so many moves. */
  sees(moves: number): Promise<void> {
    return new Promise((resolve) => {
      this.wake = () => this.updates >= this.rooms.length * (moves + 1) && resolve();
      this.wake();
    });
  }

  async dismiss(): Promise<void> {
    await fewAtOnce(this.rooms.splice(0), (room) => room.leave());
    this.updates = 0;
  }
}
