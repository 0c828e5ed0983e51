/** The screens that a turn must fit: two phones upright, one on its side, and a small laptop. */
export const SIZES = [
  { width: 360, height: 640 },
  { width: 390, height: 720 },
  { width: 844, height: 390 },
  { width: 1280, height: 720 },
];

/**
 * What a turn needs and is off the screen or under something else: the viewer's clock, and the parts
 * of the table marked `data-in-view`, or on a table with no marks every button.
 */
export const outOfView = (page) =>
  page.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const marked = all(".stage [data-in-view]");
    const needed = [
      ...all(".bar [role=timer]"),
      ...(marked.length ? marked : all(".stage button")),
    ];
    const top = document.querySelector(".bar").getBoundingClientRect().bottom;
    return needed.flatMap((part) => {
      const box = part.getBoundingClientRect();
      const from = part.closest(".bar") ? 0 : top;
      const past = Math.max(
        from - box.top,
        box.bottom - innerHeight,
        -box.left,
        box.right - innerWidth,
      );
      const name = `${part.className} at ${innerWidth}x${innerHeight}`;
      if (past > 1) return `${name} is ${Math.round(past)}px out of view`;
      const over = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      const cover = over?.closest("[data-in-view]");
      return cover && !cover.contains(part) && !part.contains(cover) ? `${name} is covered` : [];
    });
  });
