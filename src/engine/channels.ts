import type { Channel } from "./definition.ts";
import { heldSeats, readingOf, type Table } from "./draft.ts";

/** The channel that every match has, and that chat goes to unless it names another. */
export const TABLE_CHANNEL = "table";

/** A match's chat channels as they stand. The rules have a say only while it is being played. */
export function channelsOf(table: Table): Map<string, Required<Channel>> {
  const { state } = table.position;
  const own = state.round > 0 && !state.over && table.game.definition.chat?.(readingOf(table));
  const all: Record<string, Channel> = {
    [TABLE_CHANNEL]: { speak: heldSeats(table), hear: "everyone" },
    ...own,
  };
  return new Map(
    Object.entries(all).map(([name, { speak, hear = speak }]) => [name, { speak, hear }]),
  );
}

/** The names of the channels that a seat may speak in, or that it hears. */
export function channelsFor(table: Table, seat: number, use: keyof Channel): string[] {
  const has = (seats: Channel["hear"]) => seats === "everyone" || seats?.includes(seat);
  return [...channelsOf(table)].flatMap(([name, channel]) => (has(channel[use]) ? name : []));
}
