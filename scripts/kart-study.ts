// How much Poker Mario Kart's rubber-banding and each of its items matter, between two of its own
// bot. An argument sets the number of matches for each row.
import { playMatch } from "facedown";
import { simulate } from "facedown/simulate";
import { bot } from "../rooms/poker-mario-kart/bot.ts";
import { createGame } from "../rooms/poker-mario-kart/rules.ts";
import { ITEMS, TIERS } from "../schema/poker-mario-kart/catalogue.ts";
import type { KartItem } from "../schema/poker-mario-kart/table.ts";
import { type Estimate, rateOf } from "../src/simulate/statistics.ts";

const matches = Number(process.argv[2] ?? 1000);
const rules = { anteStep: 5 };
const BEHIND = 20;

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
const interval = ({ value, low, high }: Estimate) =>
  `${percent(value)} (${percent(low)} to ${percent(high)})`;

/** How often the player who first fell behind went on to win, and how long matches were. */
async function comebacks(rubberBanding: boolean): Promise<string> {
  const game = createGame({ rubberBanding });
  let [fell, recovered, rounds] = [0, 0, 0];
  for (let seed = 0; seed < matches; seed++) {
    let trailing: number | undefined;
    const { state } = await playMatch({
      game,
      rules,
      seed,
      bots: [bot, bot],
      onStep({ state: { seats, over } }) {
        const lead = Math.max(...seats.map(({ chips }) => chips));
        if (!over) trailing ??= seats.find(({ chips }) => chips < lead - BEHIND)?.seat;
      },
    });
    rounds += state.round;
    if (trailing !== undefined) fell++;
    if (trailing !== undefined && state.winners.includes(trailing)) recovered++;
  }
  return `${interval(rateOf(recovered, fell))} | ${(rounds / matches).toFixed(1)}`;
}

/** How often seat 0 wins if an item does nothing when that seat uses it. */
async function winsWithDud(id: string | undefined): Promise<string> {
  const blunt = (item: KartItem): KartItem => ({
    ...item,
    use(table, target, user) {
      if (item.id !== id || user.seat !== 0) item.use(table, target, user);
    },
  });
  const { common, uncommon, rare } = TIERS;
  const tiers = { common: common.map(blunt), uncommon: uncommon.map(blunt), rare: rare.map(blunt) };
  const room = { game: createGame({ tiers }), bots: { normal: bot } };
  const { seats } = await simulate(room, { matches, rules, bots: ["normal"] });
  return interval(seats[0]?.winRate as Estimate);
}

console.log(
  "| Rubber-banding | Won by whoever fell behind first | Mean rounds |\n| --- | --- | --- |",
);
console.log(`| on | ${await comebacks(true)} |\n| off | ${await comebacks(false)} |`);
console.log("\n| Item that does nothing for one player | That player wins |\n| --- | --- |");
console.log(`| none | ${await winsWithDud(undefined)} |`);
for (const { id, name } of ITEMS.all) console.log(`| ${name} | ${await winsWithDud(id)} |`);
