import { readFileSync } from "node:fs";
import { parseSync } from "vite";
import { expect, test } from "vitest";

/** Every export, by entry point. The reference shows them all, so see docs/contributing.md first. */
const PROMISED = {
  facedown: `ActionOf apart args ArraySchema Bot Chance Choice Chosen clockwise Codec codec Context
    counts decodeText defineGame Definition EventOf filter findOffer Game GameState Input int
    isRefusal json MapSchema Match Migration Move MoveOf Offer OfferOf Offers one only owner Phase
    PhaseOf Plain plain PlayerOf playMatch positions randomBot Reading Refusal RefusalCode refuse
    Result RoundRecord RulesOf Schema SealedOf Seat seatAfter SeatContext Seated seatsOfTeam
    seededChance Sent Sight some Spec spec SpecTypes StateOf Step team Terms text type valuesOf
    Viewer ViewOf z`,
  "facedown/client": `Cause ChatLine checkReceipt ClassOutline Client CreateOptions Done Entry
    Featured FieldOutline GameInfo guardPresses Heard InspectedView Inspection JoinError JoinOptions
    LedgerEntry Listing LobbyNews OpenTable OwnMatch OwnRating Pairing ParamsOf Pending Placed Plan
    Press PressGuard Ranked RatedOptions RatingChange Receipt Rematch ReplayStep Session Status
    StepEvents Summary Ticket TokenOptions Tournament TournamentSummary Update User watchLobby`,
  "facedown/kits/abilities": `Ability Action action addCounter addWork Answer answer answerChain
    applyLayers Board BoardReading canSpend CardData cardData CardFile CardFileError
    cardFileJsonSchema CardGame CardRules cardsInPlay Chain ChainRules ChainStep claim compileRules
    createCards Deed defineCardRules defineEffect Effect emptyPool endPeriod explainStat Flags gain
    isClaimed know Known Layer loadCards Modifier newBoard newChain Piece Play Player playerAt
    PlayerId Pool Question read releaseFlags resolve Rulebook rulesText RuleTable runChain seatOf
    sendCard spend StatExplanation TargetId TraceLine Trigger usableAbilities UsableAbility`,
  "facedown/kits/cards": `bestFive Card cardsText cardText fullDeck HAND_KINDS HandKind HandRank
    parseCard parseCards rankHand rankOf suitOf`,
  "facedown/kits/effects": `ActiveEffect addEffect Bearer byPriority Catalogue catalogue Effect
    fireEffects hasEffect Item PERMANENT spendEffect tickEffects`,
  "facedown/kits/objects": `AnyThing command defineObjectGame distance heldBy lengthOf NOBODY
    ObjectBot objectCommand ObjectGame ObjectSpec objectWorld occupantOf ofKind Quaternion Space
    Station Stations Thing ThingOf Transform transformOf turned Vector World yawOf`,
  "facedown/kits/objects/client": `ask Hand`,
  "facedown/kits/objects/server": `objectRoom ObjectRoomClass`,
  "facedown/kits/table": `addCards addZone byId CardId CardView concealCard dealCards drawCards
    findCard findZone freshId getZone Id moveCard newTable removeCard removeZone seesFace seesZone
    showCard shuffleZone Table TableCard viewTable Zone ZoneView`,
  "facedown/react": `GuardOptions Lobby MatchOptions MatchView Problem useCountdown useEvents
    useLobby useMatch`,
  "facedown/server": `Admin Export gameRoom GameRoomClass MatchRecord MatchRoom mount Mounted
    MountOptions searchBot SearchOptions SeenStep serve ServeOptions ServerEvent Serving`,
  "facedown/simulate": `simulate SimulateOptions Simulation simulationPage simulationText`,
  "facedown/testing": `assertGame checkGame CheckName CheckOptions Failure Handle Report reportText
    TestMatch testMatch TestOptions`,
};

/** Read from the source, since types leave no trace in a module that is imported. */
const exportsOf = (file) =>
  parseSync(file, readFileSync(file, "utf8"))
    .module.staticExports.flatMap(({ entries }) => entries)
    .map(({ exportName }) => exportName.name);

test.each(Object.entries(PROMISED))("%s exports what it has promised", (entry, names) => {
  const exported = exportsOf(`${entry.replace("facedown", "src")}/index.ts`);
  const promised = names.split(/\s+/);
  expect({
    removed: promised.filter((name) => !exported.includes(name)),
    unlisted: exported.filter((name) => !promised.includes(name)),
  }).toEqual({ removed: [], unlisted: [] });
});
