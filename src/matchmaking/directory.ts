import { setTimeout as sleep } from "node:timers/promises";
import { type IRoomCache, matchMaker } from "@colyseus/core";
import { askListing } from "../room/colyseus.ts";
import type { Admission, Knock } from "../room/door.ts";
import type { Host } from "../room/host.ts";
import { notHere } from "../room/join-errors.ts";
import { TAKEN } from "../room/loading.ts";
import type { MatchRoom, Opening } from "../room/match-room.ts";

/** Long enough for a dead process to be found out, and its match to be loaded elsewhere. */
export const SEARCH_MS = 10_000;
const FIRST_POLL_MS = 100;
const LONGEST_POLL_MS = 400;

type Found = Promise<IRoomCache | undefined>;

/** Has callers who want the same thing share one go at it. */
function shared(underWay: Map<string, Found>, id: string, work: () => Found): Found {
  const found = underWay.get(id) ?? work().finally(() => underWay.delete(id));
  underWay.set(id, found);
  return found;
}

/**
 * Finds the room that has a match, on any process. It believes the store and the rooms
 * themselves, and not Colyseus's listings, which outlive a process and do not outlive Redis.
 */
export class Directory {
  private readonly host: Host;
  private readonly loading = new Map<string, Found>();
  private readonly finding = new Map<string, Found>();
  /** Searches that have to wait read the store one by one, and leave it free for moves. */
  private polling: Promise<unknown> = Promise.resolve();

  constructor(host: Host) {
    this.host = host;
  }

  /** The game of a match, or the name of any other room, if there is one with this id. */
  async gameOf(id: string): Promise<string | undefined> {
    const { driver, getLocalRoomById } = matchMaker;
    if (!/^\w+$/.test(id)) return undefined;
    const known = getLocalRoomById(id)?.roomName ?? (await this.host.store.match(id))?.game;
    return known ?? ((await driver.has(id)) ? await driver.findOne({ roomId: id }) : null)?.name;
  }

  /** Opens a room in this process: it is known to be alive, and the proxy spreads the calls. */
  async open(game: string, facedown: Opening["facedown"]): Promise<IRoomCache> {
    if (matchMaker.state === matchMaker.MatchMakerState.SHUTTING_DOWN) throw notHere();
    return matchMaker.handleCreateRoom(game, { facedown } satisfies Opening);
  }

  /** Brings a stored match into this process. Gives nothing if another process has it. */
  load(game: string, id: string): Found {
    return shared(this.loading, id, async () => {
      if (matchMaker.getLocalRoomById(id)) return askListing(id);
      return this.open(game, { load: id }).catch((error) =>
        error.code === TAKEN ? undefined : Promise.reject(error),
      );
    });
  }

  /** The room that has a match, or now gets it. Gives nothing if its process stays silent. */
  find(game: string, id: string): Found {
    return shared(this.finding, id, () => this.search(game, id));
  }

  /** Asks a room to let someone in. */
  async admit({ roomId }: IRoomCache, knock: Knock): Promise<Admission | { silent: true }> {
    const local = matchMaker.getLocalRoomById(roomId) as MatchRoom | undefined;
    if (local) return local.admit(knock);
    if (this.host.pulse.alone) return { closing: true };
    return matchMaker
      .remoteRoomCall<MatchRoom>(roomId, "admit", [knock])
      .catch(() => ({ silent: true }));
  }

  private async search(game: string, id: string): Found {
    const { store, pulse } = this.host;
    if (pulse.alone || matchMaker.getLocalRoomById(id)) return this.load(game, id);
    const end = performance.now() + SEARCH_MS;
    // A room that is still loading does not hear a question, so it is put again and again.
    let hear = (_listing: IRoomCache) => {};
    const heard = new Promise<IRoomCache>((resolve) => {
      hear = resolve;
    });
    let row = await store.match(id);
    for (let ms = FIRST_POLL_MS; performance.now() < end; ms = Math.min(ms * 2, LONGEST_POLL_MS)) {
      const free = row?.host === null || row?.host === pulse.host;
      const loaded = free && (await this.load(game, id));
      if (loaded) return loaded;
      askListing(id).then(hear, () => {});
      const listing = await Promise.race([heard, sleep(ms, undefined)]);
      if (listing) return listing;
      const polled = this.polling.then(() => store.match(id));
      this.polling = polled.catch(() => {});
      row = await polled;
    }
    return undefined;
  }
}
