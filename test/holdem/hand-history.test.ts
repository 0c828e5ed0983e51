import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { handHistoryFile, openHandHistory } from "../../rooms/holdem/hand-history.ts";
import { position } from "./dealer.ts";
import { finishingStacks, readHands } from "./ohh-reader.ts";

const EXAMPLES = "../shared/data/ohh-examples";
const CARDS = { hands: ["As Ah", "Ks Kh", "Qs Qh"], board: "2c 3d 7c 8d 9h" };

const allIn = () =>
  position({ ...CARDS, stacks: [21, 100, 100], ante: 1 }).play(
    "2 raise 6, 0 call, 1 fold, 0 check, 2 raise 50, 0 call",
  );

test("a hand is written in the format's own words", () => {
  const { rounds, ...head } = openHandHistory(allIn().record(2)).ohh;
  expect(head).toMatchObject({
    game_number: "1",
    start_date_utc: "1970-01-01T00:00:00Z",
    game_type: "Holdem",
    bet_limit: { bet_type: "NL", bet_cap: 0 },
    table_size: 3,
    dealer_seat: 3,
    small_blind_amount: 1,
    big_blind_amount: 2,
    ante_amount: 1,
    hero_player_id: 2,
    pots: [{ number: 0, amount: 45, rake: 0, player_wins: [{ player_id: 0, win_amount: 45 }] }],
  });
  expect(head.players[0]).toEqual({ id: 0, seat: 1, name: "P0", starting_stack: 21 });
  const line = ({ player_id, action, amount, cards, is_allin }) =>
    `${player_id} ${action} ${cards ?? amount}${is_allin ? " all in" : ""}`;
  expect(
    rounds
      .flatMap((round) => [[round.street, ...round.cards].join(" "), ...round.actions.map(line)])
      .join("; "),
  ).toBe(
    "Preflop; 0 Post Ante 1; 1 Post Ante 1; 2 Post Ante 1; 0 Post SB 1; 1 Post BB 2; " +
      "2 Dealt Cards Qs,Qh; 2 Raise 6; 0 Call 5; 1 Fold 0; " +
      "Flop 2c 3d 7c; 0 Check 0; 2 Bet 50; 0 Call 14 all in; Turn 8d; River 9h; " +
      "Showdown; 2 Shows Cards Qs,Qh; 0 Shows Cards As,Ah",
  );
});

test.each([
  ["the player who folded", 2, ["As", "Qs"]],
  ["the player who mucked", 1, ["As", "Ks"]],
  ["the winner", 0, ["As"]],
  ["a spectator", undefined, ["As"]],
])("folded and mucked cards are only in their owner's history: %s", (_, viewer, visible) => {
  const game = position({ ...CARDS, stacks: [50, 50, 50] })
    .play("2 fold, 0 call")
    .finish((legal, seat) => ({ type: legal.check ? "check" : ["show", "muck"][seat] }));
  const text = handHistoryFile([game.record(viewer)]);
  expect(["As", "Ks", "Qs"].filter((card) => text.includes(`"${card}"`))).toEqual(visible);
  expect(readHands(text)[0].hero_player_id).toBe(viewer);
  expect(finishingStacks(readHands(text)[0])).toEqual([52, 48, 50]);
});

test("a file holds several hands, whatever is in their names", () => {
  const tableName = 'a\n\n{"ohh": 1}';
  const text = handHistoryFile([{ ...allIn().record(), tableName }, allIn().record()]);
  expect(readHands(text).map((hand) => hand.table_name)).toEqual([tableName, "Table"]);
});

test("a record that is not a whole hand is refused", () => {
  expect(() => openHandHistory(position({ stacks: [9, 9] }).record())).toThrow("not finished");
  expect(() => openHandHistory({ ...allIn().record(), players: [] })).toThrow("not among");
});

test.each([
  ['"amount":45', '"amount":46', "not what its winners got"],
  ['"amount":5,', '"amount":4,', "is_allin is wrong"],
  ['"Post BB","amount":2', '"Post BB","amount":3', "not what was bet"],
  ['"Raise"', '"Bet"', "before the flop"],
  ['"player_id":0,"win_amount"', '"player_id":1,"win_amount"', "wins after folding"],
])("the reader notices when %s becomes %s", (right, wrong, complaint) => {
  const text = handHistoryFile([allIn().record()]);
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
