import {
  ArraySchema,
  args,
  filter,
  GameState,
  owner,
  Schema,
  Seat,
  spec,
  team,
  type,
} from "facedown";

/** What a player can be. */
export const ROLES = ["villager", "wolf", "seer", "healer"] as const;
/** One of `ROLES`. */
export type Role = (typeof ROLES)[number];
/** What a night shows of a player. All have four letters, so the seer's message is no longer. */
export type Omen = "wolf" | "folk" | "none";
/** In place of a seat's number. */
export const NOBODY = -1;
/** The most characters in a banished player's last words. */
export const MAX_LAST_WORDS = 120;

/** How many of so many players are wolves. */
export const wolvesAmong = (players: number): number => (players < 7 ? 1 : players < 11 ? 2 : 3);

/** Whom a player pointed at in one night, and what that showed them. */
export class Night extends Schema {
  @type("uint8") target = 0;
  @type("string") omen: Omen = "none";
}

/** Someone who lives in the village, or did. */
export class Player extends Seat {
  /** Only the wolves are a team. Everyone else is alone with their secret. */
  @filter(team) @type("string") team: "wolves" | "" = "";
  @filter(team) @type("string") role: Role | "" = "";
  @filter(owner) @type([Night]) nights = new ArraySchema<Night>();
  /** The role, once the player or the match has come to an end. */
  @type("string") shown: Role | "" = "";
  @type("string") fate: "alive" | "eaten" | "banished" = "alive";
  /** The role that they say they have. */
  @type("string") claim: Role | "" = "";
  @type("int8") vote = NOBODY;
  /** Whether they are done with this part of the day. */
  @type("boolean") ready = false;
  @type("string") lastWords = "";
}

/** A match. `round` is the number of the night, and of the day that follows it. */
export class Village extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  /** Whom the wolves took last night. */
  @type("int8") victim = NOBODY;
  /** Whom today's vote fell on. */
  @type("int8") condemned = NOBODY;
}

/** Nightfall, a game of hidden roles. */
export const nightfall = spec({
  id: "nightfall",
  name: "Nightfall",
  description:
    "Some players are secretly wolves, who know each other: one of 5 or 6 players, two of 7 to 10, " +
    "and three of 11 or 12. The others are a seer, a healer and villagers. Each night every living " +
    "player points at another in secret. The wolves eat the one whom most of them point at, unless " +
    "the healer points there too, and the seer learns whether their choice is a wolf. Each day the " +
    "living talk and then vote, and the one with the most votes is banished. A tie banishes nobody. " +
    "The roles of the dead are shown. The village wins when no wolf lives, and the wolves win once " +
    "they are as many as the rest. The dead win with their side.\n\n" +
    "In the state, a seat's `role` and `team` are seen by that seat and by its fellow wolves, and " +
    "its `nights` by that seat alone. Everyone sees its `fate`, `claim`, `vote`, `ready` and " +
    "`lastWords`, and its role as `shown` once it is dead. `victim` is last night's prey, and " +
    "`condemned` is whom today's vote fell on. A seat number of -1 means nobody. After each night " +
    "every living player gets the event `dreamt`, whose `omen` is wolf or folk for the seer, and " +
    "none for the rest.",
  state: Village,
  seats: { min: 5, max: 12, default: 7 },
  phases: ["night", "dawn", "talk", "vote", "lastWords", "dusk"],
  moves: {
    point: args<{ seat: number }>(),
    claim: args<{ role: Role }>(),
    vote: args<{ seat: number }>(),
    abstain: {},
    ready: {},
    say: args<{ words: string }>(),
  },
  meanings: {
    point:
      "Point at `seat` in secret. A wolf attacks them, the seer looks at them, and the healer " +
      "guards them. A villager's choice does nothing, nor does a wolf's choice of a wolf.",
    claim: "Tell everyone that you have `role`. It need not be true.",
    vote: "Vote in the open to banish `seat`. You can change it until you are ready or time is up.",
    abstain: "Take your vote back.",
    ready: "Be done with the talk, or make your vote final. Play goes on once everyone is ready.",
    say: "Leave `words` to the village as you are banished. They may be empty.",
  },
  events: {
    nightFell: args<{ night: number }>(),
    /** Each living player gets their own. */
    dreamt: args<{ target: number; omen: Omen }>(),
    eaten: args<{ seat: number; role: Role }>(),
    nobodyEaten: {},
    claimed: args<{ seat: number; role: Role }>(),
    /** `target` is `NOBODY` for a vote that is taken back. */
    voted: args<{ seat: number; target: number }>(),
    said: args<{ seat: number; words: string }>(),
    banished: args<{ seat: number; role: Role }>(),
    nobodyBanished: {},
  },
});

/** The type of the spec. */
export type Nightfall = typeof nightfall;
