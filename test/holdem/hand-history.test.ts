import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { finishingStacks, readHands } from "./ohh-reader.ts";
import { each, finish, historyOf, play, RANKED, tableOf } from "./sitting.ts";

const EXAMPLES = "../shared/data/ohh-examples";

function allIn() {
  const table = tableOf({ ...RANKED, stacks: [21, 100, 100], ante: 1 });
  finish(play(table, "0 raise 6, 1 call, 2 fold, 1 raise 50, 0 call"));
  return historyOf(table.match, table.players[1].events);
}

test("a hand is written in the format's own words", async () => {
  const [{ rounds, ...head }] = readHands(await allIn());
  expect(head).toMatchObject({
    game_number: "table-2",
    start_date_utc: "1970-01-01T00:00:00Z",
    game_type: "Holdem",
    bet_limit: { bet_type: "NL", bet_cap: 0 },
    table_size: 3,
    dealer_seat: 1,
    small_blind_amount: 1,
    big_blind_amount: 2,
    ante_amount: 1,
    hero_player_id: 1,
    pots: [{ number: 0, amount: 45, rake: 0, player_wins: [{ player_id: 0, win_amount: 45 }] }],
  });
  expect(head.players[0]).toEqual({ id: 0, seat: 1, name: "Ann", starting_stack: 21 });
  const line = ({ player_id, action, amount, cards, is_allin }) =>
    `${player_id} ${action} ${cards ?? amount}${is_allin ? " all in" : ""}`;
  expect(
    rounds
      .flatMap((round) => [[round.street, ...round.cards].join(" "), ...round.actions.map(line)])
      .join("; "),
  ).toBe(
    "Preflop; 1 Post Ante 1; 2 Post Ante 1; 0 Post Ante 1; 1 Post SB 1; 2 Post BB 2; " +
      "1 Dealt Cards Ks,Kh; 0 Raise 6; 1 Call 5; 2 Fold 0; " +
      "Flop 2c 3d 7c; 1 Bet 50; 0 Call 14 all in; Turn 8d; River 9h; " +
      "Showdown; 1 Shows Cards Ks,Kh; 0 Shows Cards As,Ah",
  );
});

test("every action has an amount, which is 0 for dealing, showing and mucking", async () => {
  const table = tableOf({ ...RANKED, stacks: [50, 50, 50] });
  play(table, `0 fold, 1 call, 2 check${", 1 check, 2 check".repeat(3)}, 1 show, 2 muck`);
  const [{ rounds }] = readHands(await historyOf(table.match, table.players[1].events));
  const free = rounds.flatMap(({ actions }) => actions).filter(({ amount }) => !(amount > 0));
  expect([...new Set(free.map(({ action, amount }) => `${action} ${amount}`))]).toEqual(
    ["Dealt Cards", "Fold", "Check", "Shows Cards", "Mucks Cards"].map((action) => `${action} 0`),
  );
});

test.each([
  ["the player who folded", 0, ["As", "Ks"]],
  ["the winner", 1, ["Ks"]],
  ["the player who mucked", 2, ["Ks", "Qs"]],
  ["a spectator", undefined, ["Ks"]],
])("folded and mucked cards are only in their owner's history: %s", async (_, seat, visible) => {
  const table = tableOf({ ...RANKED, stacks: [50, 50, 50] });
  play(table, `0 fold, 1 call, 2 check${", 1 check, 2 check".repeat(3)}, 1 show, 2 muck`);
  const text = await historyOf(table.match, (table.players[seat] ?? table.spectator).events);
  expect(["As", "Ks", "Qs"].filter((card) => text.includes(`"${card}"`))).toEqual(visible);
  expect(readHands(text)[0].hero_player_id).toBe(seat);
  expect(finishingStacks(readHands(text)[0])).toEqual([50, 52, 48]);
});

test("a sitting is its finished hands, whatever is in the names, and a round is one", async () => {
  const table = tableOf({ stacks: [50, 50], seats: 3 });
  const name = 'a\n\n{"ohh": 1}';
  table.sit(name, { buyIn: 50 });
  finish(table).endPause();
  const stacks = each(finish(table), "chips");
  table.endPause();
  play(table);
  const ask = (query) => historyOf(table.match, table.players[0].events, query);

  const hands = readHands(await ask({}));
  expect(hands.map(({ players }) => players.at(-1).name)).toEqual(["Bob", name]);
  expect(finishingStacks(hands[1])).toEqual(stacks);
  expect(readHands(await ask({ round: "2" }))).toEqual([hands[1]]);
  for (const round of ["3", "0", "", "two"]) expect(await ask({ round })).toBeNull();
});

test.each([
  ['"amount":45', '"amount":46', "not what its winners got"],
  ['"amount":14,', '"amount":13,', "is_allin is wrong"],
  ['"Post BB","amount":2', '"Post BB","amount":3', "not what was bet"],
  ['"Raise"', '"Bet"', "before the flop"],
  ['"player_id":0,"win_amount"', '"player_id":2,"win_amount"', "wins after folding"],
])("the reader notices when %s becomes %s", async (right, wrong, complaint) => {
  const text = await allIn();
  expect(() => finishingStacks(readHands(text.replace(right, wrong))[0])).toThrow(complaint);
});

describe.skipIf(!existsSync(EXAMPLES))(`another writer (skipped without ${EXAMPLES})`, () => {
  test.each([
    ["all-in-showdown", [0, 21.96, 26.29, 21.75]],
    ["fold-win", [2.42, 10.51, 2.07]],
    ["split-pot", [21.75, 104.22, 108.7]],
  ])("the reader finds the stacks of %s", (name, stacks) => {
    const hands = readHands(readFileSync(`${EXAMPLES}/${name}.ohh`, "utf8"));
    expect(hands.map(finishingStacks)).toEqual([stacks]);
  });
});
