import { testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { moveWords as backgammon } from "../../client-demo/games/backgammon/words.ts";
import bazaarCover from "../../client-demo/games/bazaar/cover.tsx";
import { moveWords as bazaar } from "../../client-demo/games/bazaar/words.ts";
import { moveWords as dynasty } from "../../client-demo/games/dynasty/move-words.ts";
import nightfallCover from "../../client-demo/games/nightfall/cover.tsx";
import { moveWords as nightfall } from "../../client-demo/games/nightfall/words.ts";
import { moveWords as kart } from "../../client-demo/games/poker-mario-kart/move-words.ts";
import { captionsFor } from "../../client-demo/generic/captions.ts";
import { game as bazaarGame } from "../../rooms/bazaar/rules.ts";
import { game as nightfallGame } from "../../rooms/nightfall/rules.ts";

const WORDS = { backgammon, bazaar, dynasty, kart, nightfall };
const player = (seat, name) => ({ seat, name, items: [], hand: [], provinces: [] });
const state = {
  seats: [player(0, "Ada"), player(1, "Bo")],
  battlefield: { 7: { id: 7, seat: 0, name: "Ash Runner" } },
};

test.each([
  ["a game with no page", "bid", { seat: 1, cards: [2, 3] }, "Bid seat Bo, cards 2, 3"],
  ["backgammon", "move", { from: 25, to: 20 }, "Move from the bar to 20"],
  ["backgammon", "move", { from: 3, to: 0 }, "Bear off from 3"],
  ["bazaar", "done", {}, "End turn"],
  ["bazaar", "propose", { give: { silk: 2 }, want: { tea: 1 } }, "Propose 2 silk for 1 tea"],
  ["dynasty", "recruit", { province: 0 }, "Recruit from province 1"],
  ["dynasty", "produce", { card: 7 }, "Pay with Ash Runner"],
  ["kart", "playItems", { items: [] }, "Play no items"],
  ["kart", "draw", { discard: [0, 4] }, "Swap card 1 and card 5"],
  ["nightfall", "vote", { seat: 1 }, "Vote against Bo"],
  ["nightfall", "claim", { role: "seer" }, "Claim to be the seer"],
])("in %s, %s with %j reads: %s", (game, name, args, said) => {
  expect(captionsFor([], { state, seat: 0 }, WORDS[game]).move({ name, args })).toBe(said);
});

const secondsLeft = ({ match }) => (match.turn(match.waiting[0]).deadline - match.time) / 1000;

test("Nightfall's page says how long a day lasts with no clock", () => {
  const table = testMatch(nightfallGame, { seats: 7, turnSeconds: 0 });
  for (const each of table.players) each.move("point", { seat: each.seat === 0 ? 1 : 0 });
  table.endPause();
  const talk = secondsLeft(table);
  table.advance(talk);
  const said = `after ${talk / 60} minutes, and its vote after ${secondsLeft(table) / 60} minutes`;
  expect(nightfallCover.stillTimed).toContain(said);
});

test("Bazaar's page says how long a proposal stands with no clock", () => {
  const table = testMatch(bazaarGame, { seats: 3, turnSeconds: 0 });
  table.arrange(({ seats }) => Object.assign(seats[0].goods, { silk: 1 }));
  table.toMove.move("propose", { give: { silk: 1 }, want: { tea: 1 } });
  expect(bazaarCover.stillTimed).toContain(`only ${secondsLeft(table)} seconds`);
});
