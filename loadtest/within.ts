/** Waits for some work, but throws if it has not ended after so many seconds. */
export function within<T>(seconds: number, what: string, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error(`${what} did not end within ${Math.round(seconds)} s.`));
    const timer = setTimeout(giveUp, Math.min(seconds * 1000, 2 ** 31 - 1));
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
