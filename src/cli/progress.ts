const WIDTH = 30;

/** A bar that redraws in place and is erased when full. It draws nothing unless on a TTY. */
export function progressBar(terminal: NodeJS.WriteStream): (done: number, total: number) => void {
  let drawn = -1;
  return (done, total) => {
    const percent = Math.floor((100 * done) / total);
    if (!terminal.isTTY || percent === drawn) return;
    drawn = percent;
    const bar = "█".repeat(Math.floor((WIDTH * done) / total)).padEnd(WIDTH, "░");
    terminal.write(`\r\x1b[K${done < total ? `${bar} ${done} of ${total}` : ""}`);
  };
}

/** For a log file: a line at each quarter of the way. */
export function progressLines(log: NodeJS.WriteStream): (done: number, total: number) => void {
  let written = 0;
  return (done, total) => {
    const quarter = Math.floor((4 * done) / total);
    if (quarter > written) log.write(`${done} of ${total}\n`);
    written = quarter;
  };
}
