/** How each scenario measures, for `--help`. Its defaults for `--matches` and `--seconds` come last. */
export const METHODS = {
  bytes: `The TCP payload to one player, over whole matches but without joining. Each move is
    checked: the right card, the right score, and the other hand hidden. 10 matches.`,
  cpu: `Each match moves once both players have seen the last move. A finished match is replaced,
    so creating and joining count. CPU is the server's user and system time on all threads.
    200 matches, 3 seconds a round.`,
  latency: `The same matches, with moves at random moments at a mean of --rate a second. The time
    runs from sending a move until the opponent's client shows it. A bare sync overwrites one page
    of a file. 200 matches, 2 seconds a round.`,
  large: `Like cpu, for Facedown with its usual state, and with 180 more pieces that everyone sees.
    That makes the state ten times as large. 200 matches, 3 seconds a round.`,
  disk: `Like latency, for Facedown with each sync delayed by 8 ms. It counts the syncs that the
    main thread makes. It needs Linux and a C compiler. 200 matches, 5 seconds a round.`,
  idle: `The growth in memory after a collection for each connected match, and then the CPU while
    nobody moves. Pings come up to 40 seconds apart, so a longer wait is fairer. 2,000 matches, 40
    seconds.`,
  store: `Two stores have 20 played matches, and one also gets copies of a match for other users.
    It takes the time from starting the process until it listens, its memory, and the median of 50
    requests of each kind. 100,000 matches.`,
  churn: `A load test of all games with --players, who are new for each match, quit after 20 moves
    and drop connections. The heap is read with everyone gone: after a warm-up of 20 times
    --warm-up, and after each of --rounds parts. 900 seconds in all.`,
  rules: `Matches between each game's bots are recorded and played again with no network or store,
    so the bots' thinking does not count. They are played once with the rules alone, and once with
    every seat's view. 0.5 seconds a round.`,
  spectators: `One match with --spectators and with none, and raw ws sending as many bytes to as
    many sockets. Each move waits until all have seen the last.`,
  search: `Like latency, for Facedown with and without eight search bots at their top level in the
    same server. 200 matches, 3 seconds a round.`,
  databases: `Like cpu, on SQLite, and on a PostgreSQL and a Redis that it starts. Two processes
    have half the matches each. It needs Linux. 200 matches, 3 seconds a round.`,
  neighbours: `Two people make a move every 20 ms, while another client does one thing to excess.
    Each row has a new server with the default limits. 5 seconds a row.`,
  stampede: `Players with facedown/client sit in matches, and the server is killed and started
    again. The time runs from when it listens until all are back. 2,000 matches.`,
  polls: `Callers each wait over HTTP in a match of their own, and then hang up. 5,000 matches,
    5 seconds.`,
  parked: `Like store, with copies of slow matches, of which a tenth are open tables. Each search
    finds and fills a table. 1,000,000 matches.`,
  deadlines: `Two people make a move every 20 ms, while unloaded slow matches time out: first
    spread over --seconds, and then all at once. 10,000 matches, 60 seconds.`,
};

/** All of them, laid out for a terminal. */
export const methodsText = (): string =>
  Object.entries(METHODS)
    .map(([name, method]) => `\n  ${name}\n    ${method}`)
    .join("");
