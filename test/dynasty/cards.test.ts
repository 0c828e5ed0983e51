import { expect, test } from "vitest";
import { duel } from "./duel.ts";

test("Bitter Widow's death fires three times under two Bells of Echoes, and the log says why", () => {
  const { ann, log, honor } = duel({
    ann: { hand: "Sudden Squall" },
    bo: { play: "Bitter Widow, Bell of Echoes, Bell of Echoes" },
  });
  ann.cast("Sudden Squall", "Bitter Widow");
  const trigger = "Bitter Widow: When this card dies, your opponent loses 3 honor.";
  const again = [`    Again, because of Bell of Echoes. ${trigger}`, "      Ann loses 3 honor."];
  expect(log().slice(2)).toEqual([
    "Ann plays Sudden Squall.",
    "Sudden Squall: Deal 2 damage to a chosen enemy personality.",
    "  Deal 2 damage to Bitter Widow.",
    "Once the action is over:",
    "  Bitter Widow dies.",
    `    ${trigger}`,
    "      Ann loses 3 honor.",
    ...again,
    ...again,
  ]);
  expect(honor()).toEqual([-3, 2]);
});

test("Bramble Warden's thorns strike between the two hits of Twin Sabres", () => {
  const { ann, bo, log } = duel({
    phase: "attack",
    active: 1,
    ann: { play: "Bramble Warden" },
    bo: { play: "Twin Sabres" },
  });
  bo.attack(0, "Twin Sabres");
  bo.pass();
  expect(ann.offers).toEqual([]);
  bo.choose("Bramble Warden");
  const hits = log().flatMap((line) => /^ *Deal 1 damage to (.*)\.$/.exec(line)?.[1] ?? []);
  expect(hits).toEqual(["Bramble Warden", "Twin Sabres", "Bramble Warden", "Twin Sabres"]);
  expect(ann.may()).toBe("pass defend");
});

test("Mist Dancer prevents the damage that kills an Ash Runner", () => {
  const { ann, bo } = duel({
    active: 1,
    ann: { play: "Mist Dancer, Ash Runner" },
    bo: { hand: "Rain of Sparks" },
  });
  bo.cast("Rain of Sparks");
  expect([ann.army(), ann.card("Mist Dancer").wounds]).toEqual(["Mist Dancer", 0]);
});

test.each([
  [
    "Willow Monk heals it within the action",
    "Marsh Sentry, Willow Monk",
    "Marsh Sentry, Willow Monk",
  ],
  ["Sworn Shield dies in its place", "Marsh Sentry, Sworn Shield", "Marsh Sentry"],
  ["alone, it dies", "Marsh Sentry", ""],
])("a Marsh Sentry is dealt its whole health: %s", (_, play, left) => {
  const { ann, bo } = duel({ active: 1, ann: { play }, bo: { hand: "Sudden Squall" } });
  bo.cast("Sudden Squall", "Marsh Sentry");
  expect(ann.army()).toBe(left);
});

test("losing the Lady of the Weir kills those whom her aura kept alive", () => {
  const { ann, bo } = duel({
    active: 1,
    ann: { play: "Lady of the Weir, Marsh Sentry", hand: "Last Rites" },
    bo: { hand: "Sudden Squall" },
  });
  bo.cast("Sudden Squall", "Marsh Sentry");
  expect(ann.card("Marsh Sentry")).toMatchObject({ health: 3, wounds: 2 });
  ann.cast("Last Rites", "Lady of the Weir");
  expect(ann.own().discards).toEqual(["Last Rites", "Lady of the Weir", "Marsh Sentry"]);
});

test("force is set, then added to, then multiplied, in whatever order the cards came", () => {
  const { ann, bo } = duel({
    active: 1,
    ann: { hand: "Humbling Verse" },
    bo: { play: "Ash Runner, Banner Keeper", hand: "Battle Fury" },
  });
  bo.cast("Battle Fury", "Ash Runner");
  ann.cast("Humbling Verse", "Ash Runner");
  expect(bo.card("Ash Runner").force).toBe(4);
  expect(bo.why("Ash Runner")).toEqual([
    "force set to 1 by Humbling Verse",
    "+1 force from Banner Keeper",
    "force multiplied by 2 by Battle Fury",
  ]);
});

test("Powder Carrier explodes with the force that it last had", () => {
  const { ann, bo } = duel({
    ann: { play: "Heron Champion", hand: "Sudden Squall" },
    bo: { play: "Powder Carrier, Banner Keeper" },
  });
  ann.cast("Sudden Squall", "Powder Carrier");
  expect([bo.army(), ann.card("Heron Champion").wounds]).toEqual(["Banner Keeper", 3]);
});

test("with two replacements, the seat that they affect says which is first", () => {
  const { ann, bo } = duel({
    active: 1,
    ann: { play: "Hall of Records, Hall of Records" },
    bo: { hand: "Poisoned Letter" },
  });
  bo.cast("Poisoned Letter");
  expect([ann.may(), bo.may()]).toEqual(["order", ""]);
  ann.move("order", { first: ann.labelled("Hall of Records") });
  expect(ann.own().honor).toBe(5);
});

test("Pyre Tender leaves an Ash Wisp, and Call from the Ashes brings the Tender back", () => {
  const { ann, bo } = duel({
    ann: { hand: "Sudden Squall" },
    bo: { play: "Pyre Tender", hand: "Call from the Ashes", discards: "Furnace General" },
  });
  ann.cast("Sudden Squall", "Pyre Tender");
  bo.cast("Call from the Ashes");
  expect(Object.values(bo.view.question.labels)).toEqual(["Pyre Tender"]);
  bo.choose("Pyre Tender");
  expect(bo.army()).toBe("Ash Wisp, Pyre Tender");
});

test("Smoke Archer shoots once a turn, and Furnace General rallies once a game", () => {
  const { ann, bo, endTurn } = duel({
    active: 1,
    ann: { play: "Bramble Warden" },
    bo: { play: "Smoke Archer, bowed Furnace General" },
  });
  bo.use("Smoke Archer");
  bo.pay("Cinder Gate");
  bo.choose("Bramble Warden");
  ann.pass();
  bo.use("Furnace General", 1);
  ann.pass();
  expect(bo.card("Furnace General")).toMatchObject({ bowed: false, force: 4 });
  expect(bo.may()).toBe("pass");
  endTurn();
  endTurn();
  const usable = bo.offers.filter(({ name }) => name === "use").map(({ args }) => args.card.of);
  expect(usable).toEqual([[bo.card("Smoke Archer").id]]);
});

test("Marsh Sentry's trigger counts in its battle, as does Flood Wall's aura", () => {
  const { ann, bo } = duel({
    phase: "attack",
    active: 1,
    ann: { play: "Marsh Sentry, Flood Wall" },
    bo: { play: "Pyre Tender, Buried Armoury" },
  });
  bo.attack(0, "Pyre Tender");
  bo.pass();
  ann.defend(0, "Marsh Sentry");
  ann.pass();
  expect(ann.heard("battle")).toMatchObject([{ attack: 3, defence: 4, strength: 9 }]);
});

test("Muster Yard lowers what is paid, and Masterless Blade costs honor on arrival", () => {
  const { ann } = duel({
    phase: "dynasty",
    ann: { play: "bowed Muster Yard", provinces: "Masterless Blade" },
  });
  ann.move("recruit", { province: 0 });
  ann.pay("Reedwater Pavilion");
  expect(ann.own()).toMatchObject({ honor: 3, gold: 0 });
});

test("Court Poet earns honor as its own turn starts, and Poets' Garden adds to it", () => {
  const { honor, endTurn } = duel({ ann: { play: "Court Poet, Poets' Garden" } });
  endTurn();
  expect(honor()).toEqual([6, 2]);
  endTurn();
  expect(honor()).toEqual([8, 2]);
});
