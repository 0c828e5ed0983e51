import { readdirSync, readFileSync } from "node:fs";
import { parseSync } from "vite";
import { expect, test } from "vitest";

/** The exports that the user docs show, by entry point. To remove one, see docs/contributing.md. */
const PROMISED = {
  facedown: `apart counts seatsOfTeam team text args ArraySchema Bot Chosen clockwise codec Context decodeText defineGame EventOf filter
    GameState int json Match MoveOf Offers one only owner Phase PhaseOf plain PlayerOf playMatch
    positions randomBot Reading RoundRecord RulesOf Seat seatAfter SeatContext seededChance some
    spec StateOf type Viewer z ActionOf findOffer OfferOf refuse valuesOf ViewOf`,
  "facedown/client": `checkReceipt Client Featured guardPresses Inspection JoinError Listing
    OpenTable PressGuard Session Cause ParamsOf watchLobby`,
  "facedown/kits/abilities": `action addCounter addWork answer answerChain applyLayers Board
    canSpend CardFileError cardFileJsonSchema CardGame ChainRules claim compileRules createCards
    defineCardRules defineEffect Effect emptyPool endPeriod explainStat gain isClaimed know
    loadCards newBoard newChain Play Player playerAt read releaseFlags resolve rulesText runChain
    seatOf sendCard spend usableAbilities`,
  "facedown/kits/cards": "bestFive Card parseCards rankHand",
  "facedown/kits/effects": `ActiveEffect addEffect Bearer byPriority catalogue Effect fireEffects
    hasEffect Item spendEffect tickEffects`,
  "facedown/kits/objects": `command defineObjectGame heldBy objectCommand objectWorld ofKind Thing
    transformOf`,
  "facedown/kits/objects/client": "ask Hand",
  "facedown/kits/objects/server": "objectRoom",
  "facedown/kits/table": `addCards addZone byId concealCard dealCards drawCards findCard findZone
    freshId getZone Id moveCard newTable removeCard removeZone seesFace seesZone showCard
    shuffleZone Table viewTable`,
  "facedown/react": "Problem useCountdown useEvents useLobby useMatch",
  "facedown/server": "gameRoom mount searchBot serve",
  "facedown/simulate": "simulate simulationPage simulationText",
  "facedown/testing": "assertGame checkGame reportText testMatch",
};

const read = (file) => readFileSync(file, "utf8");
const pages = readdirSync("docs", { recursive: true })
  .filter((name) => name.endsWith(".md") && !/^(contributing\.md|architecture\.md|reference)/.test(name))
  .map((name) => `docs/${name}`);
const code = ["README.md", ...pages].flatMap((page) => read(page).match(/```.*?```|`.*?`/gs) ?? []);
const shown = new Set(code.join(" ").match(/\w+/g));

/** Read from the source, since types leave no trace in a module that is imported. */
const exportsOf = (file) =>
  parseSync(file, read(file))
    .module.staticExports.flatMap(({ entries }) => entries)
    .map(({ exportName }) => exportName.name);

test.each(Object.entries(PROMISED))("%s exports what the docs show", (entry, names) => {
  const exported = exportsOf(`${entry.replace("facedown", "src")}/index.ts`);
  expect(exported.filter((name) => shown.has(name)).sort()).toEqual(names.split(/\s+/).sort());
});
