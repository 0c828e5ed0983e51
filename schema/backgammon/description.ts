/** The rules in words. */
export const description = `Backgammon for two, as a match with the doubling cube and the Crawford rule. The first to reach the option \`points\` wins the match.

Each player has 15 checkers, and counts the points from their own side: they move from 24 down to 1, and your point n is the opponent's 25 - n. A turn is a \`move\` for each die, or four for a double, and then \`confirm\`. You must use as many dice as possible, and the larger if only one can be used. You cannot land on two or more enemy checkers. Landing on one sends it to the bar, from where it must enter before its owner moves any other. Once all your checkers are on points 1 to 6 you may bear them off, and the first to bear off all wins the game.

A game scores the cube's value: twice that for a gammon (the loser has borne off none), and three times for a backgammon (the loser also has a checker on the bar or in the winner's home board). The server rolls for a player who cannot double, and passes for one who cannot move.

In the state, each of \`seats\` has \`score\` and \`checkers\`: 26 counts from that player's own side, where index 0 is borne off and 25 is the bar. \`dice\` is the roll, \`unplayed\` the dice that are left, and \`cube\` has its \`value\` and its \`owner\`, which is -1 in the middle. Nothing is hidden.

\`steps\` holds the moves of this turn that are not yet confirmed, \`crawford\` is true in the Crawford game, and \`resigning\` is the seat whose resignation waits for an answer, or -1. \`history\` has each game's \`winners\`, \`scores\`, \`result\`, \`cube\`, \`crawford\` and \`reason\`, which is bear-off, drop or resign. The event \`moved\` tells of one step, which may yet be taken back, and \`played\` tells of a whole turn once it is confirmed.`;

/** What each move and action means. */
export const meanings = {
  roll: "Roll the dice without doubling.",
  move: "Move one checker by one die. `from` and `to` are points from your own side, where 25 is the bar and 0 is off.",
  confirm: "End your turn, once no die can be played.",
  double: "Before rolling, offer to play this game for twice the cube's value.",
  take: "Accept the double. You then own the cube, and only you can double next.",
  drop: "Refuse the double, and lose this game at the cube's present value.",
  accept: "Accept the opponent's resignation, and win this game at the level that they offered.",
  decline: "Refuse the opponent's resignation, and play on.",
  resign:
    "With a `level` of single, gammon or backgammon: offer to lose this game for once, twice or three times the cube's value. With no arguments: give up the whole match.",
};
