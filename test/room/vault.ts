import {
  ArraySchema,
  defineGame,
  filter,
  GameState,
  int,
  MapSchema,
  Schema,
  Seat,
  seededChance,
  spec,
  type,
} from "facedown";

/** Every secret in a vault is a word that matches this, and is used once. */
export const SECRET = /<\d+:\d+>/g;

const isGranted = (viewer, { grants }) => grants.includes(viewer ?? "public");
const mapValues = (map, change) =>
  Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value)]));

/** Changes the boxes at random: their contents, their order, and who may look into each. */
function stir(state, seed) {
  const chance = seededChance(seed);
  let made = 0;
  const word = () => `<${state.step}:${made++}>`;
  const grants = () => [1, 2, "public"].filter(() => chance.int(3) === 0);
  const often = () => chance.int(3) > 0;
  const list = (items, make) =>
    (often() ? items : chance.shuffle(items))
      .filter((_, at) => at < 3 && often())
      .concat(often() ? make() : []);
  const map = (items, make) =>
    Object.fromEntries(list(Object.entries(items), () => [[word(), make()]]));
  const gem = () => ({ grants: grants(), word: word() });
  const box = () => ({
    grants: grants(),
    word: word(),
    words: [word()],
    gems: [gem()],
    byName: {},
    gem: gem(),
  });

  state.boxes = list(state.boxes, box);
  state.shelf = Object.fromEntries(
    ["a", "b"].filter(often).map((key) => [key, state.shelf[key] ?? box()]),
  );
  for (const held of [...state.boxes, ...Object.values(state.shelf)]) {
    Object.assign(held, {
      words: list(held.words, word),
      gems: list(held.gems, gem),
      byName: map(held.byName, gem),
    });
    for (const part of [held, held.gem, ...held.gems, ...Object.values(held.byName)]) {
      if (!often()) part.grants = grants();
      if (!often()) part.word = word();
    }
  }
}

/** A game whose first seat stirs nested secrets. `wrong` names a field that anyone seated sees. */
export function vaultGame(id, wrong) {
  const guard = (field) =>
    filter((viewer, holder) => (field === wrong && viewer !== null) || isGranted(viewer, holder));

  class Gem extends Schema {
    @guard("gem word") @type("string") word = "";
    grants = [];
  }
  class Box extends Schema {
    @guard("word") @type("string") word = "";
    @guard("words") @type(["string"]) words = new ArraySchema();
    @guard("gem") @type(Gem) gem = new Gem();
    @guard("gems") @type([Gem]) gems = new ArraySchema();
    @guard("byName") @type({ map: Gem }) byName = new MapSchema();
    grants = [];
  }
  class Vault extends GameState {
    @type([Seat]) seats = new ArraySchema();
    @type([Box]) boxes = new ArraySchema();
    @type({ map: Box }) shelf = new MapSchema();
  }
  return defineGame(spec({ id, state: Vault, seats: 3, phases: ["play"], moves: { stir: {} } }), {
    phases: {
      play: {
        offers: () => ({ stir: { seed: int(0, 9999) } }),
        moves: { stir: ({ state }, { seed }) => stir(state, seed) },
      },
    },
  });
}

/** What the grants allow a viewer, with no use of the filters. */
export function allowed({ boxes, shelf }, viewer) {
  const gem = (held) => (isGranted(viewer, held) ? { word: held.word } : {});
  const box = (held) => {
    if (!isGranted(viewer, held)) return { words: [], gems: [], byName: {} };
    const { word, words, gems, byName } = held;
    return { word, words, gem: gem(held.gem), gems: gems.map(gem), byName: mapValues(byName, gem) };
  };
  return { boxes: boxes.map(box), shelf: mapValues(shelf, box) };
}
