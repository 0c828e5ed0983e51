/** Waits, a little more or less each time, so that clients do not all come back at once. */
export const backOff = (ms: number) =>
  new Promise((resume) => setTimeout(resume, ms * (0.5 + Math.random())));
