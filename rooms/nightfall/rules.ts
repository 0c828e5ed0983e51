import {
  type Context,
  defineGame,
  type Offers,
  one,
  type Phase,
  type PlayerOf,
  plain,
  type Reading,
  type SeatContext,
  type Seated,
  seatsOfTeam,
  text,
} from "facedown";
import {
  MAX_LAST_WORDS,
  Night,
  type Nightfall,
  NOBODY,
  nightfall,
  ROLES,
  type Role,
  wolvesAmong,
} from "../../schema/nightfall.ts";

type Player = PlayerOf<Nightfall>;

const seatsOf = (players: Player[]) => players.map(({ seat }) => seat);
const isWolf = (player: Player | undefined) => player?.role === "wolf";
const isAlive = ({ fate }: Player) => fate === "alive";

/** The seats that are named most often in a list. */
function mostNamed(seats: number[]): number[] {
  const times = (seat: number) => seats.filter((other) => other === seat).length;
  const most = Math.max(...seats.map(times));
  return [...new Set(seats)].filter((seat) => times(seat) === most);
}

function kill(
  { state, reveal, emit }: Context<Nightfall>,
  seat: number,
  fate: "eaten" | "banished",
) {
  const player = state.seats[seat] as Player;
  const role = reveal(player.role as Role);
  Object.assign(player, { fate, shown: role });
  emit(fate, { seat, role });
}

/** The roles of the dead are shown, so everyone can count the wolves that are left. */
function endIfDecided({ players, end }: Context<Nightfall>): void {
  const wolves = players.filter(isWolf);
  if (wolves.length === 0) end({ winners: seatsOf(players), reason: "no wolves left" });
  else if (2 * wolves.length >= players.length) {
    end({ winners: seatsOf(wolves), reason: "the wolves took over" });
  }
}

function setVote({ seat, player, emit }: SeatContext<Nightfall>, target: number): void {
  player.vote = target;
  emit("voted", { seat, target });
}

function ballot({
  players,
  seat,
  player,
}: Reading<Nightfall> & Seated<Nightfall>): Offers<Nightfall> {
  const others = seatsOf(players).filter((other) => other !== seat && other !== player.vote);
  return { vote: { seat: one(others) }, abstain: player.vote !== NOBODY, ready: true };
}

/** The talk and the vote each last until all are ready, or until their one shared clock runs out. */
const meeting: Phase<Nightfall> = {
  enter({ players }) {
    for (const player of players) player.ready = false;
  },
  who: () => [],
  mayAnswer: ({ players }) => seatsOf(players.filter(({ ready }) => !ready)),
  // A vote means the same whatever the others have done since it was sent.
  about: ({ state }) => state.round,
  moves: {
    vote: (context, { seat }) => setVote(context, seat),
    abstain: (context) => setVote(context, NOBODY),
    claim({ seat, player, emit }, { role }) {
      player.claim = role;
      emit("claimed", { seat, role });
    },
    ready({ player }) {
      player.ready = true;
    },
  },
};

/** The rules of Nightfall. */
export const game = defineGame(nightfall, {
  clock: { turnSeconds: 45 },
  setup({ players, chance, reveal }) {
    const special: Role[] = ["seer", "healer", ...Array(wolvesAmong(players.length)).fill("wolf")];
    const roles = chance.shuffle(players.map(({ seat }) => special[seat] ?? "villager"));
    for (const player of players) {
      player.role = reveal(roles[player.seat] as Role, player.seat);
      if (isWolf(player)) player.team = "wolves";
    }
    const pack = seatsOfTeam(players, "wolves");
    reveal(pack, pack);
  },
  eliminated: ({ player }) => !isAlive(player),
  phases: {
    // Everyone is asked the same and is told as much, so that nothing shows whose choice counts.
    night: {
      enter({ state, emit }) {
        for (const player of state.seats) Object.assign(player, { vote: NOBODY, ready: false });
        Object.assign(state, { victim: NOBODY, condemned: NOBODY });
        emit("nightFell", { night: state.round });
      },
      offers: ({ players, seat }) => ({
        point: { seat: one(seatsOf(players).filter((other) => other !== seat)) },
      }),
      sealed({ state, chance, reveal, emit }, choices) {
        const targets: Record<Role, number[]> = { villager: [], wolf: [], seer: [], healer: [] };
        for (const choice of choices) {
          if (choice.name !== "point") continue;
          const { seat, player } = choice;
          const target = choice.args.seat;
          targets[player.role as Role].push(target);
          const truth = isWolf(state.seats[target]) ? "wolf" : "folk";
          const omen = reveal(player.role === "seer" ? truth : "none", seat);
          player.nights.push(plain(Night, { target, omen }));
          emit("dreamt", { target, omen }, seat);
        }
        const prey = mostNamed(targets.wolf.filter((seat) => !isWolf(state.seats[seat])));
        const attacked = prey.length > 0 ? chance.pick(prey) : NOBODY;
        state.victim = reveal(targets.healer.includes(attacked) ? NOBODY : attacked);
      },
      next: "dawn",
    },
    dawn: {
      enter(context) {
        const { victim } = context.state;
        if (victim === NOBODY) context.emit("nobodyEaten", {});
        else kill(context, victim, "eaten");
      },
      pause: 4000,
      exit: endIfDecided,
      next: "talk",
    },
    talk: {
      ...meeting,
      answerTime: 4,
      offers: (reading) => ({
        ...ballot(reading),
        claim: { role: one(ROLES.filter((role) => role !== reading.player.claim)) },
      }),
      next: "vote",
    },
    vote: {
      ...meeting,
      answerTime: 1,
      offers: ballot,
      exit({ state, players }) {
        const votes = players.map(({ vote }) => vote).filter((seat) => seat !== NOBODY);
        const [first = NOBODY, ...tied] = mostNamed(votes);
        state.condemned = tied.length > 0 ? NOBODY : first;
      },
      next: ({ state }) => (state.condemned === NOBODY ? "dusk" : "lastWords"),
    },
    lastWords: {
      who: ({ state }) => state.condemned,
      offers: () => ({ say: { words: text(0, MAX_LAST_WORDS) } }),
      timeout: () => ({ name: "say", args: { words: "" } }),
      moves: {
        say({ seat, player, emit, endPhase }, { words }) {
          player.lastWords = words.trim();
          if (player.lastWords) emit("said", { seat, words: player.lastWords });
          endPhase();
        },
      },
      next: "dusk",
    },
    dusk: {
      enter(context) {
        const { condemned } = context.state;
        if (condemned === NOBODY) context.emit("nobodyBanished", {});
        else kill(context, condemned, "banished");
      },
      pause: 4000,
      exit(context) {
        context.endRound();
        endIfDecided(context);
      },
      next: "night",
    },
  },
  chat({ state, players }) {
    const isNight = state.phase === "night";
    return {
      table: { speak: isNight ? [] : seatsOf(players), hear: "everyone" },
      wolves: {
        speak: isNight ? seatsOfTeam(players, "wolves") : [],
        hear: seatsOfTeam(state.seats, "wolves"),
      },
      ghosts: { speak: seatsOf(state.seats.filter((player) => !isAlive(player))) },
    };
  },
  onEnd({ state, reveal }, { winners }) {
    for (const player of state.seats) player.shown = reveal(player.role);
    const sides = winners.map((seat) => state.seats[seat]?.team);
    return { winners: seatsOf(state.seats.filter(({ team }) => sides.includes(team))) };
  },
  invariants: {
    "no living player's role is shown during play": ({ state }) =>
      state.over || state.seats.every((player) => isAlive(player) === (player.shown === "")),
    "the wolves, and only they, are a team": ({ state }) =>
      state.seats.every((player) => isWolf(player) === (player.team === "wolves")),
  },
});
