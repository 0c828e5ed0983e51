/** How many provinces a seat starts with. */
export const PROVINCES = 4;
/** How many fate cards a seat starts with. */
export const OPENING_HAND = 5;
/** How many cards a seat may keep at the end of its turn. */
export const HAND_LIMIT = 8;
/** What a card of another clan costs on top of its cost. */
export const OTHER_CLAN_COST = 2;
/** The honor for each enemy card destroyed in a battle. */
export const BATTLE_HONOR = 2;
/** A seat that starts its turn with this much honor wins. */
export const WINNING_HONOR = 40;
/** A seat with this much honor, or less, loses. */
export const LOSING_HONOR = -20;
/** After this turn, the higher honor wins. */
export const LAST_TURN = 60;
/** Stands for no seat, or no province, in the state. */
export const NONE = -1;
