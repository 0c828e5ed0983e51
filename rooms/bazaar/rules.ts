import {
  apart,
  type Context,
  counts,
  defineGame,
  one,
  only,
  type PlayerOf,
  type Reading,
} from "facedown";
import {
  canPay,
  exchanged,
  GOODS,
  type Goods,
  listOf,
  scoreOf,
} from "../../schema/bazaar/goods.ts";
import {
  type Bazaar,
  bazaar,
  type Deal,
  MAX_GOODS_A_SIDE,
  MAX_PROPOSALS,
} from "../../schema/bazaar.ts";

type Merchant = PlayerOf<Bazaar>;

const FIRST_GOODS = 4;
const GOODS_A_TURN = 2;
const SIDE = { min: 1, max: MAX_GOODS_A_SIDE };
/** What may be asked for. It must not depend on what anyone holds. */
const ANY_GOODS: Goods = Object.fromEntries(GOODS.map((good) => [good, MAX_GOODS_A_SIDE]));
const GOALS: Goods[] = GOODS.flatMap((twice) =>
  GOODS.filter((once) => once !== twice).map((once) => ({ [twice]: 2, [once]: 1 })),
);

const seatsOf = (merchants: Merchant[]) => merchants.map(({ seat }) => seat);
const proposer = ({ state }: Reading<Bazaar>) => state.seats[state.active] as Merchant;
const othersIn = ({ state, players }: Reading<Bazaar>) =>
  players.filter(({ seat }) => seat !== state.active);
const bidders = (reading: Reading<Bazaar>) =>
  othersIn(reading).filter(({ answer }) => answer === "accepted" || answer === "countered");

/** Every deal that a merchant could offer. */
const dealsOf = ({ goods }: Merchant) =>
  apart({ give: counts(goods as Goods, SIDE), want: counts(ANY_GOODS, SIDE) }, "give", "want");

function exchange(merchant: Merchant, gained: Goods, lost?: Goods): void {
  merchant.goods = exchanged(merchant.goods, gained, lost);
  merchant.count = listOf(merchant.goods).length;
}

function draw({ chance, reveal, emit }: Context<Bazaar>, merchant: Merchant, count: number): void {
  const { seat } = merchant;
  const goods = Array.from({ length: count }, () => reveal(chance.pick(GOODS), seat));
  for (const good of goods) exchange(merchant, { [good]: 1 });
  emit("drew", { seat, count, goods: only(seat, goods) });
}

function bid(merchant: Merchant, answer: Merchant["answer"], deal?: Deal): void {
  Object.assign(merchant, { answer, give: { ...deal?.give }, want: { ...deal?.want } });
}

/** The rules of Bazaar. */
export const game = defineGame(bazaar, {
  clock: { turnSeconds: 90 },
  wholeTurn: true,
  setup(context) {
    const goals = context.chance.shuffle(GOALS);
    for (const merchant of context.players) {
      merchant.goal = context.reveal({ ...goals.pop() }, merchant.seat);
      draw(context, merchant, FIRST_GOODS);
    }
  },
  phases: {
    caravan: {
      enter(context) {
        context.state.proposals = MAX_PROPOSALS;
        draw(context, proposer(context), GOODS_A_TURN);
      },
      next: "stall",
    },
    stall: {
      enter({ players }) {
        for (const merchant of players) bid(merchant, "");
      },
      offers: (reading) => ({
        propose: reading.state.proposals > 0 && dealsOf(reading.player),
        steal: !reading.player.hasStolen && {
          seat: one(seatsOf(othersIn(reading).filter(({ count }) => count > 0))),
        },
        done: true,
      }),
      timeout: () => ({ name: "done" }),
      moves: {
        propose({ state, seat, player, emit, goto }, deal) {
          state.proposals--;
          bid(player, "", deal);
          emit("proposed", { seat, ...deal });
          goto("haggle");
        },
        steal({ state, seat, player, chance, reveal, emit }, { seat: victim }) {
          const robbed = state.seats[victim] as Merchant;
          const good = reveal(chance.pick(listOf(robbed.goods)), [seat, victim]);
          exchange(robbed, {}, { [good]: 1 });
          exchange(player, { [good]: 1 });
          player.hasStolen = true;
          emit("stole", { seat, victim, good: only([seat, victim], good) });
        },
        done({ state, rules, seat, endTurn, endRound, end, goto }) {
          if (seat === state.seats.length - 1) {
            if (state.round === rules.days) return end();
            endRound();
          }
          endTurn();
          goto("caravan");
        },
      },
    },
    // Everyone is asked, even if they cannot pay, or `waiting` would tell who holds what.
    haggle: {
      who: () => [],
      mayAnswer: (reading) => seatsOf(othersIn(reading).filter(({ answer }) => answer === "")),
      answerTime: 1 / 3,
      about: (reading) => [proposer(reading).give, proposer(reading).want],
      offers: (reading) => ({
        accept: canPay(reading.player.goods, proposer(reading).want),
        counter: dealsOf(reading.player),
        decline: true,
      }),
      moves: {
        accept(context) {
          const { give, want } = proposer(context);
          bid(context.player, "accepted", { give: want, want: give });
          context.emit("accepted", { seat: context.seat });
        },
        counter({ seat, player, emit }, deal) {
          bid(player, "countered", deal);
          emit("countered", { seat, ...deal });
        },
        decline({ seat, player, emit }) {
          bid(player, "declined");
          emit("declined", { seat });
        },
      },
      exit(context) {
        if (bidders(context).length === 0) context.emit("noDeal", { seat: context.state.active });
      },
      next: (reading) => (bidders(reading).length > 0 ? "settle" : "stall"),
    },
    settle: {
      offers(reading) {
        const affordable = bidders(reading).filter(({ want }) =>
          canPay(reading.player.goods, want),
        );
        return { trade: { seat: one(seatsOf(affordable)) }, withdraw: true };
      },
      timeout: () => ({ name: "withdraw" }),
      moves: {
        trade({ state, seat, player, emit, endPhase }, { seat: partner }) {
          const other = state.seats[partner] as Merchant;
          exchange(player, other.give, other.want);
          exchange(other, other.want, other.give);
          emit("traded", { seat, partner, gave: other.want, got: other.give });
          endPhase();
        },
        withdraw({ seat, emit, endPhase }) {
          emit("noDeal", { seat });
          endPhase();
        },
      },
      next: "stall",
    },
  },
  onEnd({ players, resigned, reveal }, { reason }) {
    for (const merchant of players) {
      const { goods, goal } = merchant;
      reveal({ goods, goal });
      merchant.score = scoreOf(goods, goal);
    }
    const scores = players.map(({ score }) => score);
    if (reason !== "finished") return { scores };
    const rivals = players.filter(({ seat }) => !resigned.includes(seat));
    const best = Math.max(...rivals.map(({ score }) => score));
    return { scores, winners: seatsOf(rivals.filter(({ score }) => score === best)) };
  },
  invariants: {
    "a count is the number of goods held": ({ players }) =>
      players.every(({ goods, count }) => listOf(goods).length === count),
    "goods come only from caravans": ({ state, players }) => {
      const turns = (state.round - 1) * players.length + state.active + 1;
      const held = players.reduce((sum, { count }) => sum + count, 0);
      return state.round === 0 || held === FIRST_GOODS * players.length + GOODS_A_TURN * turns;
    },
  },
});
