import { expect, test } from "vitest";
import { duel } from "./duel.ts";

const BLADE = "Masterless Blade";
const split = (text) => text.split(", ").filter(Boolean);

// Force: Blade 5, Runner 3, Dancer 3, Monk 2. A province's strength is 7.
test.each([
  ["8 takes an open province", `${BLADE}, Ash Runner`, "", { fell: true, honor: [6, 2] }],
  ["7 does not", `${BLADE}, Willow Monk`, "", { fell: false, honor: [6, 2] }],
  ["the attack wins", BLADE, "Ash Runner", { bo: "", honor: [8, 2] }],
  [
    "the defence wins",
    "Ash Runner, Willow Monk",
    "Heron Champion, Mist Dancer",
    { ann: "", honor: [6, 6] },
  ],
  ["a tie", BLADE, "Ash Runner, Willow Monk", { ann: "", bo: "", honor: [10, 4] }],
  ["10 is held by 3", `${BLADE}, Heron Champion`, "Ash Runner", { bo: "", honor: [8, 2] }],
  [
    "10 beats 2 and the province",
    `${BLADE}, Heron Champion`,
    "Willow Monk",
    { bo: "", fell: true, honor: [8, 2] },
  ],
])("%s", (_, attackers, defenders, outcome) => {
  const { table, ann, bo, honor } = duel({
    phase: "attack",
    ann: { play: attackers },
    bo: { play: defenders },
  });
  ann.attack(1, ...split(attackers));
  ann.pass();
  if (defenders) bo.defend(1, ...split(defenders));
  bo.pass();
  const { fallen } = bo.own().provinces[1];
  expect({ ann: ann.army(), bo: bo.army(), fell: fallen, honor: honor() }).toEqual({
    ann: attackers,
    bo: defenders,
    fell: false,
    ...outcome,
  });
  expect(table.state.phase).toBe("dynasty");
});

test("each province is its own battle; attackers go home bowed and defenders do not", () => {
  const { ann, bo, log } = duel({
    phase: "attack",
    ann: { play: `${BLADE}, Ash Runner, Willow Monk` },
    bo: { play: "Mist Dancer" },
  });
  ann.attack(0, BLADE, "Ash Runner");
  ann.attack(2, "Willow Monk");
  ann.pass();
  expect(bo.view.battlefield[ann.card("Willow Monk").id].assigned).toBe(2);
  expect(bo.offers[1].args.province.of).toEqual([0, 2]);
  bo.defend(2, "Mist Dancer");
  bo.pass();
  expect(ann.card(BLADE)).toMatchObject({ bowed: true, assigned: -1 });
  expect(bo.card("Mist Dancer")).toMatchObject({ bowed: false, assigned: -1 });
  expect(bo.own().provinces[0]).toEqual({ fallen: true });
  expect(bo.own().discards).toEqual(["Salt Road"]);
  expect(log().slice(-6)).toEqual([
    "Battle at Bo's province 1: force 8 against 0. The province, of strength 7, falls.",
    "Battle at Bo's province 3: force 2 against 3. Destroyed: Willow Monk. The province, of strength 7, holds.",
    "Destroy Willow Monk.",
    "Bo gains 2 honor.",
    "Once the action is over:",
    "  Willow Monk dies.",
  ]);
});

test("only unbowed personalities at home attack, and only standing provinces", () => {
  const { ann } = duel({
    phase: "attack",
    ann: { play: `bowed ${BLADE}, Ash Runner, Willow Monk, Tea House` },
    bo: { fallen: 2 },
  });
  ann.attack(0, "Ash Runner");
  expect(ann.offers[1].args).toMatchObject({
    cards: { of: [ann.card("Willow Monk").id] },
    province: { of: [0, 1] },
  });
});

test("the Favor sends an attacker home, bowed", () => {
  const { table, ann, bo } = duel({
    ann: { play: `${BLADE}, Ash Runner` },
    bo: { play: "Ash Wisp", honor: 7 },
  });
  ann.pass();
  bo.with("lobby", "Ash Wisp");
  ann.pass();
  bo.pass();
  ann.attack(0, BLADE, "Ash Runner");
  ann.pass();
  bo.move("repel", { card: ann.card(BLADE).id });
  expect([ann.card(BLADE).bowed, table.state.favor, bo.may()]).toEqual([true, -1, "pass"]);
  bo.pass();
  expect(bo.heard("battle")).toMatchObject([{ attack: 3, fell: false }]);
});

test("the last province loses the game", () => {
  const { table, ann, bo } = duel({
    phase: "attack",
    ann: { play: `${BLADE}, Ash Runner` },
    bo: { fallen: 3 },
  });
  ann.attack(0, BLADE, "Ash Runner");
  ann.pass();
  bo.pass();
  expect(table.state).toMatchObject({ over: true, winners: [0], loser: 1, ending: "provinces" });
});
