import type { PlayerOf } from "facedown";
import { useState } from "preact/hooks";
import { type Nightfall, NOBODY } from "../../../schema/nightfall.ts";
import { Icon } from "../../design/icon.tsx";
import type { TableProps } from "../../page.ts";
import { SeatPlate } from "../../pieces/seat-plate.tsx";
import { useTurn } from "../../pieces/use-turn.ts";
import { counted } from "../../pieces/words.ts";
import { Sign } from "./art.tsx";
import { Prompt } from "./prompt.tsx";
import { A_ROLE } from "./words.ts";

type Table = TableProps<Nightfall>;
type Player = PlayerOf<Nightfall>;

const TITLES: Record<string, string> = { night: "Night", dawn: "Dawn", dusk: "Dusk" };

/** What the viewer alone knows of another player. */
function secretOf(me: Player | undefined, player: Player): string | undefined {
  if (!me || me === player) return undefined;
  if (player.role === "wolf") return "wolf";
  const omen = me.nights.find(({ target }) => target === player.seat)?.omen;
  return omen === "wolf" ? "wolf" : omen === "folk" ? "no wolf" : undefined;
}

interface NeighbourProps {
  table: Table;
  player: Player;
  secret: string | undefined;
  picked: boolean;
  onPick: (() => void) | undefined;
}

function Neighbour({ table, player, secret, picked, onPick }: NeighbourProps) {
  const { state, waiting } = table;
  const { seat, name, fate, shown, claim, vote } = player;
  const isNight = state.phase === "night";
  const inPlay = fate === "alive" && !state.over;
  const votes = state.seats.filter((other) => other.vote === seat).length;
  const done = isNight ? !waiting.includes(seat) && table.session : player.ready;
  const meets = ["night", "talk", "vote"].includes(state.phase);
  return (
    <li class={`nightfall-seat ${fate}${picked ? " picked" : ""}`}>
      {/* Everyone shares one clock, which is in the bar. */}
      <SeatPlate player={player} table={{ ...table, waiting: [] }}>
        {shown && <Sign of={shown} />}
        {inPlay && votes > 0 && (
          <b class="nightfall-votes">
            <span aria-hidden="true">{votes}</span>
            <span class="unseen">{counted(votes, "vote")}</span>
          </b>
        )}
      </SeatPlate>
      <p class="nightfall-marks">
        {shown && <span>{fate === "alive" ? shown : `${shown}, ${fate}`}</span>}
        {inPlay && meets && done && (
          <span class="nightfall-done">
            <Icon name="check" />
            <span class="unseen">ready</span>
          </span>
        )}
        {inPlay && secret && <span class="nightfall-secret">{secret}</span>}
        {inPlay && claim && <span>“{claim}”</span>}
        {inPlay && vote !== NOBODY && (
          <span class="nightfall-vote">
            → <bdi>{state.seats[vote]?.name}</bdi>
          </span>
        )}
      </p>
      {onPick && (
        <button
          type="button"
          class="target"
          aria-label={`${isNight ? "Choose" : "Vote against"} ${name}`}
          aria-pressed={picked}
          onClick={onPick}
        />
      )}
    </li>
  );
}

/** The village: everyone in it, what the viewer knows of them, and what the viewer may do. */
export function Table(table: Table) {
  const { state, seat, turn, chosen, move } = table;
  const open = useTurn(table, [".nightfall-prompt input", ".nightfall-prompt .button", ".target"]);
  const [covered, setCovered] = useState(false);
  const me = state.seats[seat ?? -1];
  const isNight = state.phase === "night";
  const picked = isNight ? (open.piece ?? chosen?.args.seat) : me?.vote;

  function onPick(target: number) {
    const choice = turn?.offers.find(({ args }) => args.seat)?.args.seat;
    if (choice?.kind !== "one") return undefined;
    if (!choice.of.includes(target)) return target === picked ? () => move("abstain") : undefined;
    return isNight ? () => open.hold(target) : () => move("vote", { seat: target });
  }
  return (
    <div ref={open.ref} class={`felt nightfall ${isNight ? "by-night" : "by-day"}`}>
      <div class="nightfall-head">
        <h2>
          {TITLES[state.phase] ?? "Day"} {state.round}
        </h2>
        {me?.role && (
          <button type="button" class="button" onClick={() => setCovered(!covered)}>
            {covered ? <Icon name="eye" /> : <Sign of={me.role} />}
            {covered ? "Show my role" : `You are ${A_ROLE[me.role]}`}
            {!covered && <small class="muted">hide</small>}
          </button>
        )}
      </div>
      <ul class="nightfall-seats" aria-label="The village" data-in-view>
        {state.seats.map((player) => (
          <Neighbour
            key={player.seat}
            {...{ table, player }}
            secret={covered ? undefined : secretOf(me, player)}
            picked={player.seat === picked && !state.over}
            onPick={onPick(player.seat)}
          />
        ))}
      </ul>
      {!state.over && <Prompt table={table} target={open.piece} covered={covered} />}
    </div>
  );
}
