import assert from "node:assert/strict";
import { rate, rating } from "openskill";
import { tournamentWithUsers } from "../../src/competition/tournaments/views.ts";
import { audit } from "../../src/replay/audit.ts";
import { storedSummary } from "../../src/replay/summary.ts";
import { balanceOf } from "../../src/store/accounts.ts";
import { ratingsOf } from "../../src/store/ratings.ts";
import type { Store } from "../../src/store/store.ts";
import { nim } from "./nim.ts";

/**
 * Works a finished tournament's points and ratings out again from its stored matches, and throws
 * unless the server has the same, the prizes were paid and the audit passes.
 */
export async function verify(store: Store, id: string) {
  const { status, standings, pairings, fee, pool } = await tournamentWithUsers(store, id);
  assert.equal(status, "over");
  const own = new Map(
    standings.map(({ player }) => [player, { skill: rating(), wins: 0, played: 0 }]),
  );
  const matches = await store.db.selectFrom("matches").selectAll().execute();
  assert.deepEqual(matches.map((row) => row.id).sort(), pairings.map(({ match }) => match).sort());
  for (const { match, first, second } of pairings) {
    const { result } = storedSummary(matches.find((row) => row.id === match) ?? assert.fail());
    assert.equal(result?.reason, "finished");
    const seats = [first, second as number].map((player) => own.get(player) ?? assert.fail());
    const rank = seats.map((_, seat) => (result?.winners.includes(seat) ? 0 : 1));
    const teams = seats.map(({ skill }) => [skill]);
    const rated = rate(teams, { rank });
    for (const [seat, player] of seats.entries()) {
      player.skill = rated[seat]?.[0] ?? assert.fail();
      player.wins += rank[seat] === 0 ? 1 : 0;
      player.played++;
    }
  }
  for (const { player, user, points, prize } of standings) {
    const [{ mu, sigma, played } = assert.fail()] = await ratingsOf(store.db, user);
    assert.deepEqual({ skill: { mu, sigma }, wins: points, played }, own.get(player));
    assert.equal(await balanceOf(store, user), store.startingChips - fee + prize);
  }
  const paid = standings.reduce((sum, { prize }) => sum + prize, 0);
  assert.equal(paid, pool);
  const { problem, atTables } = await audit(store, [nim]);
  assert.deepEqual({ problem, atTables }, { problem: undefined, atTables: 0 });
  const pairs = new Set(pairings.map(({ first, second }) => [first, second].sort().join()));
  return { standings, matches: matches.length, repeats: pairings.length - pairs.size };
}
