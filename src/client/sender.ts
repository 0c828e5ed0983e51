import { Room } from "@colyseus/sdk";
import { because } from "../engine/causes.ts";
import { type Refusal, refuse } from "../engine/refusal.ts";
import type { Done } from "../engine/requests.ts";
import type { Requests } from "../protocol/socket.ts";
import { backOff } from "./back-off.ts";
import type { Link } from "./link.ts";

const RESEND_MS = 250;
const SMALL_REQUEST = 1024;
/** A request that fails this often with no reason given is likely to be the cause itself. */
const MAX_FAILURES = 10;

/** About how many bytes a request takes, or nothing if it is not plain data. */
function sizeOf(request: object): number | undefined {
  try {
    return JSON.stringify(request).length;
  } catch {
    return undefined;
  }
}

/** Sends a session's requests over its link, again and again until their outcome is known. */
export class Sender {
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly link: Link) {}

  /** The server knows a repeat only of a seat's last request, so each waits for the one before. */
  sendInOrder(type: keyof Requests, request: object): Promise<Done | Refusal> {
    const answer = this.last.then(() => this.send(type, request));
    this.last = answer;
    return answer;
  }

  /** Sends a request without waiting for earlier ones. It never rejects: a failure is a refusal. */
  async send<T = Done>(type: keyof Requests, request: object): Promise<T | Refusal> {
    const size = sizeOf(request);
    if (size === undefined) return refuse("bad-args", "The arguments are not plain data.");
    let failures = 0;
    for (let room = await this.link.connected(); room; room = await this.link.connected()) {
      // Only the time tells the SDK's time-out from a handler's error. A timer can fire a little early.
      const timesOut = performance.now() + Room.defaultRequestTimeout * 0.9;
      try {
        return await this.link.request<T>(room, type, request);
      } catch (error) {
        const { reason, message } = error as Error & { reason?: Refusal };
        const tooLarge = this.link.tooLarge.get(room);
        // Sending it again would only cut the connection again. A small one was a bystander.
        if (tooLarge && size > SMALL_REQUEST) return because("too-large", { problem: tooLarge });
        if (reason && reason.code !== "unavailable" && reason.code !== "too-fast") return reason;
        const lost = room !== this.link.room || !room.connection.isOpen;
        if (lost || performance.now() > timesOut) this.link.drop(room);
        else await backOff(RESEND_MS);
        if (!reason && ++failures === MAX_FAILURES)
          return because("keeps-failing", { problem: message });
      }
    }
    const { cause, params } = this.link.refusal ?? {};
    return refuse("unavailable", this.link.reason, cause && { cause, params });
  }
}
