import type { IRoomCache, SortOptions } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import type { Redis } from "ioredis";

/**
 * Colyseus's driver answers any query by reading the listing of every room. This one also keeps the
 * few public listings under a key of their own, which is all that `joinOrCreate` and the lobby read.
 */
export class Driver extends RedisDriver {
  private readonly open: RedisDriver;

  /** Each client needs a connection of its own, and `open` a prefix for its keys. */
  constructor(all: Redis, open: Redis) {
    super(all);
    this.open = new RedisDriver(open);
  }

  override query(conditions: Partial<IRoomCache>, order?: SortOptions): Promise<IRoomCache[]> {
    return conditions.private === false
      ? this.open.query(conditions, order)
      : super.query(conditions, order);
  }

  override async persist(room: IRoomCache): Promise<boolean> {
    return (await Promise.all([super.persist(room), this.copy(room)]))[0];
  }

  override async update(...[room, change]: Parameters<RedisDriver["update"]>): Promise<boolean> {
    // `super.update` changes `room` synchronously, so the copy has the change too.
    return (await Promise.all([super.update(room, change), this.copy(room)]))[0];
  }

  override async remove(roomId: string): Promise<boolean> {
    return (await Promise.all([super.remove(roomId), this.open.remove(roomId)]))[0];
  }

  override async cleanup(processId: string): Promise<void> {
    await Promise.all([super.cleanup(processId), this.open.cleanup(processId)]);
  }

  /** Quitting a connection that is dead fails, and Colyseus would skip the rest of its shutdown. */
  override async shutdown(): Promise<void> {
    await Promise.allSettled([super.shutdown(), this.open.shutdown()]);
  }

  private copy(room: IRoomCache): Promise<boolean> {
    return room.private ? this.open.remove(room.roomId) : this.open.persist(room);
  }
}
