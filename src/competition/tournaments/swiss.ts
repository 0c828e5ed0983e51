/// <reference path="./blossom.d.ts" />
import blossom from "edmonds-blossom-fixed";
import type { Board } from "./knockout.ts";
import { opponentIn, type Standing } from "./standings.ts";

/** What each flaw of a pairing costs. Each outweighs the usual sum of those below it. */
const COST = { repeat: 1e9, pointsApart: 1e4, sameSeatDue: 4, placesApart: 1 };
/** Each player is offered this many new opponents below them, which keeps a large field quick. */
const CANDIDATES = 12;

/** How many more times a player has had the first seat than the second. */
const seatBalance = ({ player, meetings }: Standing) =>
  meetings.reduce((sum, it) => sum + (it.second === null ? 0 : it.first === player ? 1 : -1), 0);

/** Orders players by points, and within equal points so that the upper half is next to the lower. */
function inPairingOrder(players: readonly Standing[]): Standing[] {
  const levels = [...new Set(players.map(({ points }) => points))].sort((a, b) => b - a);
  return levels.flatMap((level) => {
    const group = players.filter(({ points }) => points === level);
    group.sort((one, other) => one.player - other.player);
    const half = Math.floor(group.length / 2);
    const folded = group
      .slice(0, half)
      .flatMap((upper, at) => [upper, group[half + at] as Standing]);
    return [...folded, ...group.slice(2 * half)];
  });
}

/** What it costs to pair two players, or to give one a bye. */
function costOf(one: Standing, other: Standing | undefined, lowest: number): number {
  const met = one.meetings.filter((it) => opponentIn(it, one.player) === (other?.player ?? null));
  const halves = 2 * (one.points - (other?.points ?? lowest - 1));
  const clash = other ? Math.max(0, seatBalance(one) * seatBalance(other)) : 0;
  return met.length * COST.repeat + halves ** 2 * COST.pointsApart + clash * COST.sameSeatDue;
}

/**
 * Pairs a round as the cheapest way to match everyone. Players meet twice, or get a second bye, only
 * where no other way is left. With an odd number, one more vertex stands for the bye.
 */
export function pairSwiss(players: readonly Standing[]): Board[] {
  const order = inPairingOrder(players);
  const vertices = order.length + (order.length % 2);
  const lowest = order.at(-1)?.points ?? 0;
  const edges = order.flatMap((one, from) => {
    const last = Math.min(vertices - 1, from + CANDIDATES + one.meetings.length);
    return Array.from({ length: last - from }, (_, gap) => {
      const to = from + gap + 1;
      return [
        from,
        to,
        100 * COST.repeat - costOf(one, order[to], lowest) - gap * COST.placesApart,
      ];
    });
  });
  const partners = blossom(edges, true);
  const pairs = order.flatMap((one, at) => {
    const partner = partners[at] as number;
    return partner > at ? { one, other: order[partner] } : [];
  });
  pairs.sort((a, b) => Number(!a.other) - Number(!b.other));
  return pairs.map(({ one, other }, at) => {
    // Whoever has had the first seat less gets it. Between equals it alternates down the boards.
    const swap = other && (seatBalance(one) - seatBalance(other) || at % 2) > 0;
    const [first, second] = swap ? [other, one] : [one, other];
    return { board: at + 1, leg: 1, first: first.player, second: second?.player ?? null };
  });
}
