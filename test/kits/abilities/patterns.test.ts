import {
  action,
  endPeriod,
  explainStat,
  know,
  loadCards,
  read,
  sendCard,
} from "facedown/kits/abilities";
import { describe, expect, test } from "vitest";
import { cardText, duel, rulebook } from "./skirmish/duel.ts";
import { rules } from "./skirmish/rules.ts";

describe("id handles", () => {
  test("cards, tokens and players have ids that never collide", () => {
    const game = duel("Egg Giant");
    const ids = [game.player(0), game.player(1), game.id("Egg"), game.id("Giant")];
    game.do(game.hit("Egg", 1));
    expect(new Set([...ids, game.id("Echo")]).size).toBe(5);
  });

  test("a stale id resolves to nothing, even once the card is back in play", () => {
    const game = duel("Giant");
    const [old, hit] = [game.id("Giant"), game.hit("Giant", 1)];
    sendCard(game.play, sendCard(game.play, old, "hand").id, "field");
    game.do(hit);
    expect(know(read(game.play), old)).toBeUndefined();
    expect(game.stats("Giant").wounds).toBe(0);
    expect(game.trace("cancelled")).toEqual(["Deal 1 damage to a card that has gone."]);
  });

  test("a death trigger finds its own card in the grave, and it comes back unhurt", () => {
    const game = duel("Revenant");
    game.do(game.hit("Revenant", 1));
    expect(game.zone("hand")).toBe("Revenant");
    game.use("Muster").choose("Revenant");
    expect(game.stats("Revenant").wounds).toBe(0);
  });
});

describe("the action queue", () => {
  test("an action can be changed before it is performed", () => {
    const game = duel("Giant Shield");
    expect(game.do(game.hit("Giant", 3)).stats("Giant").wounds).toBe(2);
  });

  test("an action can be cancelled, and then nothing reacts to it", () => {
    expect(duel("Mirror", "Ward").use("Ruin").wounds()).toEqual([20, 0]);
    expect(duel("Mirror").use("Ruin").wounds()).toEqual([19, 20]);
  });

  test("reactions resolve depth first, by higher priority and then by order of play", () => {
    const game = duel("Gong Bell Horn Mirror");
    game.do(action("dawn", game.player(0)));
    const hits = [3, 2, 1].flatMap((n) => [`Deal ${n} damage to Player 2.`, "Heal Player 1 by 1."]);
    expect(game.trace("action")).toEqual(["Player 1 starts a turn.", ...hits]);
  });

  test("thorns strike between the hits of one attack", () => {
    const game = duel("Fencer", "Bramble").use("Fencer").choose("Bramble");
    const exchange = ["Deal 1 damage to Bramble.", "Deal 1 damage to Fencer."];
    expect(game.trace("action").slice(1)).toEqual([...exchange, ...exchange]);
  });

  test("a trigger carries the last stats of a source that is gone", () => {
    const game = duel("Duelist").use("Swell").choose("Duelist").use("Plague");
    expect([game.zone("grave"), game.wounds()]).toEqual(["Duelist", [0, 3]]);
  });

  test.each([
    ["a unit that is reborn into a deadly aura", "Phoenix"],
    ["two that are born for each that dies", "Hydra"],
    ["a death that is prevented for ever", "Statue"],
  ])("an endless loop ends as a draw: %s", (_, name) => {
    const game = duel(name, "", withAura());
    game.put(1, "field", "Blight");
    game.do();
    expect(game.board.chain).toMatchObject({ ended: { losers: [], endless: true }, stack: [] });
    expect(game.board.chain.spent).toBeLessThan(2000);
    expect(game.trace().at(-1)).toBe("The chain ran past 1000 actions: a draw.");
  });

  test("the budget is for one chain, not for the game", () => {
    const game = duel("Giant", "", { ...rulebook, budget: 3 });
    for (let turn = 0; turn < 5; turn++) game.do(game.hit("Giant", 1));
    expect(game.board.chain.ended).toBeNull();
  });
});

describe("deferred checks", () => {
  test("a unit pushed to zero and healed within one action lives", () => {
    expect(duel("Recruit").use("Surgery").choose("Recruit").zone("field")).toBe("Recruit");
  });

  test("the same in two actions kills it", () => {
    const game = duel("Recruit");
    game.do(game.hit("Recruit", 2), action("heal", game.id("Recruit"), { amount: 1 }));
    expect(game.zone("grave")).toBe("Recruit");
  });

  test("two units that kill each other die together, and both triggers see their last stats", () => {
    const game = duel("Duelist Banner", "Duelist Drum");
    const [mine, , theirs] = game.board.table.zones.find(({ name }) => name === "field").cards;
    game.do([mine, theirs].map(({ id }) => action("damage", id, { amount: 3 })));
    expect(game.trace("action").slice(2)).toEqual([
      "Duelist dies.",
      "Duelist dies.",
      "Deal 3 damage to Player 2.",
      "Deal 4 damage to Player 1.",
    ]);
  });

  test("losing an aura can kill, and the checks repeat until nothing changes", () => {
    const game = duel("Wasp Captain").use("Quake");
    expect(game.trace()).toEqual([
      "Quake: Deal 2 damage to each unit.",
      "  Deal 2 damage to Wasp.",
      "  Deal 2 damage to Captain.",
      "Once the action is over:",
      "  Captain dies.",
      "Once the action is over:",
      "  Wasp dies.",
      "    Wasp: When this card dies, deal 1 damage to your opponent.",
      "      Deal 1 damage to Player 2.",
    ]);
  });

  test("both sides can lose at once, and nothing happens afterwards", () => {
    const game = duel("Giant").use("Ruin");
    expect(game.board.chain.ended).toEqual({ losers: [0, 1], endless: false });
    expect(game.do(game.hit("Giant", 1)).stats("Giant").wounds).toBe(0);
  });
});

describe("interceptors", () => {
  test("layers go set, add, multiply, whatever order they came in", () => {
    const game = duel("Drum Banner Giant").use("Swell").choose("Giant");
    expect(explainStat(read(game.play), game.id("Giant"), "power")).toEqual({
      base: 4,
      steps: [
        { layer: "set", amount: 3, source: "Swell", value: 3 },
        { layer: "add", amount: 1, source: "Banner", value: 4 },
        { layer: "multiply", amount: 2, source: "Drum", value: 8 },
      ],
      value: 8,
    });
  });

  test("within a layer the later wins, and the earlier shows again when it expires", () => {
    const game = duel("Giant").use("Swell").choose("Giant").use("Shrink").choose("Giant");
    endPeriod(game.play, "phase");
    expect(game.stats("Giant").power).toBe(0);
    endPeriod(game.play, "turn");
    expect(game.stats("Giant").power).toBe(3);
  });

  test("removing a source undoes nothing: the rules are compiled again without it", () => {
    const game = duel("Giant Banner Drum");
    expect(game.stats("Giant").power).toBe(10);
    sendCard(game.play, game.id("Banner"), "hand");
    expect(game.stats("Giant").power).toBe(8);
    game.put(0, "field", "Recruit");
    expect(game.stats("Recruit").power).toBe(2);
    expect(game.board.modifiers).toEqual([]);
  });

  test.each([
    ["Lens", 2, [0, 0]],
    ["Curse", 1, [0, 1]],
  ])("a replacement does not apply to its own result: %s", (name, wounds, players) => {
    const game = duel(`Giant ${name}`);
    game.do(game.hit("Giant", 1));
    expect([game.stats("Giant").wounds, game.wounds()]).toEqual([wounds, players]);
  });

  test.each([
    ["Lens", 3],
    ["Shield", 2],
  ])("the affected player orders replacements: %s first", (first, wounds) => {
    const game = duel("Lens", "Giant Shield").use("Bolt").choose("Giant");
    expect(game.question.seat).toBe(1);
    game.say("order", { first: game.option(first) });
    expect([game.stats("Giant").wounds, game.question]).toEqual([wounds, null]);
  });

  test("a replacement can tell a spell that is cast from a hand from a unit", () => {
    const game = duel("Fencer", "Monk").use("Bolt").choose("Monk");
    expect(game.stats("Monk").wounds).toBe(0);
    expect(game.use("Fencer").choose("Monk").stats("Monk").wounds).toBe(2);
  });

  test("a death can be replaced, here once a game", () => {
    const game = duel("Cat").use("Plague");
    endPeriod(game.play, "turn");
    expect(game.zone("field")).toBe("Cat");
    expect(game.use("Plague").zone("grave")).toBe("Cat");
  });

  test.each([
    ["no extra time", "Wasp", "", 1],
    ["two copies make it fire three times", "Wasp Echo Echo", "", 3],
    ["a filter leaves out the enemy's triggers", "Wasp", "Echo", 1],
    ["one that dies in the event counts", "Echo Wasp", "", 2],
    ["one that arrives during the event does not", "Egg Wasp", "", 1],
  ])("extra times of a death trigger: %s", (_, mine, theirs, times) => {
    const game = duel(mine, theirs).use("Plague");
    expect(game.wounds()).toEqual([0, times]);
    expect(game.trace("extra")).toHaveLength(times - 1);
  });

  test("an extra time counts for the next event, but not for its own arrival's", () => {
    const game = duel("Egg Wasp");
    expect(game.do(game.hit("Egg", 1), game.hit("Wasp", 1)).wounds()).toEqual([0, 2]);
    const arrivals = ["Chorus", "Herald"].map((card) =>
      action("create", game.player(0), { params: { card, zone: "field" } }),
    );
    expect(game.do(arrivals).trace("extra")).toEqual([]);
    expect(game.do(arrivals[1]).trace("extra")).toHaveLength(1);
  });

  test("an extra time can be limited to one event", () => {
    const game = duel("Bell Echo");
    expect(game.do(action("dawn", game.player(0))).wounds()).toEqual([0, 1]);
  });

  test("an extra time does not double replacements", () => {
    const game = duel("Giant Curse Chorus");
    expect(game.do(game.hit("Giant", 1)).wounds()).toEqual([0, 1]);
  });
});

describe("abilities as data", () => {
  test("an amount counts cards, and a card sees its own arrival", () => {
    const game = duel("Recruit Banner", "Giant");
    game.put(0, "hand", "Herald");
    expect(game.use("Muster").choose("Herald").trace("action")).toContain("Heal Player 1 by 2.");
  });

  test("a condition holds a trigger back until it is true", () => {
    const game = duel("Altar Giant Recruit");
    const dawn = action("dawn", game.player(0));
    expect(game.do(game.hit("Giant", 1), dawn).trace("trigger")).toHaveLength(0);
    expect(game.do(game.hit("Recruit", 1), dawn).trace("trigger")).toHaveLength(1);
  });

  test("random targets come from the chance that is passed in, on the side named", () => {
    const game = duel("Cat", "Giant Recruit Captain").use("Spark");
    expect(game.trace("action").slice(1, 3)).toEqual([
      "Deal 1 damage to Captain.",
      "Deal 1 damage to Recruit.",
    ]);
    expect(game.stats("Giant").wounds).toBe(0);
  });

  test("a chosen target is tested by its stats as they are now", () => {
    const game = duel("Duelist Recruit Banner", "Giant Wasp").use("Doom");
    expect(Object.values(game.question.labels)).toEqual(["Recruit", "Wasp"]);
  });
});

function withAura() {
  const aura = { type: "aura", to: { kind: "unit" }, stat: "health", amount: -1 };
  const text = JSON.stringify({ cards: [{ name: "Blight", type: "relic", abilities: [aura] }] });
  return loadCards(rules, [
    { name: "cards.json", text: cardText },
    { name: "more.json", text },
  ]);
}
