import { existsSync, readFileSync } from "node:fs";
import { cardText } from "facedown/kits/cards";
import { describe, expect, test } from "vitest";
import { handHistoryFile } from "../../rooms/holdem/hand-history.ts";
import { legalMoves } from "../../rooms/holdem/table/index.ts";
import { position, stacksAt } from "./dealer.ts";
import { finishingStacks, readHands } from "./ohh-reader.ts";

const FILE = "../shared/data/holdem-hands.jsonl";

function replay({ stacks, blinds, antes, minBet, hole, board, actions }) {
  const game = position({
    stacks,
    hands: hole.map((cards) => cards?.join(" ")),
    board: board.join(" "),
    smallBlind: blinds[stacks.length === 2 ? 1 : 0],
    bigBlind: minBet,
    ante: Math.max(...antes),
    antePaidBy: antes.includes(0) ? "bigBlind" : "everyone",
  });
  for (const [seat, type, to] of actions) {
    const free = type === "call" && legalMoves(game.table, seat).check;
    game.move(seat, { type: free ? "check" : type, to });
  }
  return game.finish(() => ({ type: "show" }));
}

describe.skipIf(!existsSync(FILE))(`recorded hands (skipped without ${FILE})`, () => {
  const recorded = () =>
    readFileSync(FILE, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  test("each gives the recorded board and stacks, at the table and in its exported history", () => {
    const hands = recorded();
    expect(hands).toHaveLength(3000);
    const games = hands.map(replay);
    const file = handHistoryFile(games.map((game, n) => game.record(n % game.hole.length)));
    const histories = readHands(file);
    hands.forEach((hand, n) => {
      expect({
        id: hand.id,
        board: games[n].hand.board.map(cardText),
        stacks: stacksAt(games[n].table),
        exported: finishingStacks(histories[n]),
      }).toEqual({
        id: hand.id,
        board: hand.board,
        stacks: hand.finishingStacks,
        exported: hand.finishingStacks,
      });
    });
  });

  test("a hand with its cards swapped, or an action missing, does not agree", () => {
    const hand = recorded().find(({ tags }) => tags.join() === "headsUp,showdown");
    const swapped = replay({ ...hand, hole: hand.hole.toReversed() });
    expect(stacksAt(swapped.table)).not.toEqual(hand.finishingStacks);
    expect(() => replay({ ...hand, actions: hand.actions.slice(1) })).toThrow("not your turn");
    expect(() => replay({ ...hand, actions: hand.actions.slice(0, -1) })).toThrow("You can only");
  });
});
