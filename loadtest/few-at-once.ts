/** Does some work for each item, with only a few under way at once. */
export async function fewAtOnce<Item>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<unknown>,
  atOnce = 20,
): Promise<void> {
  const queue = items.entries();
  const worker = async () => {
    for (const [index, item] of queue) await work(item, index);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
}
