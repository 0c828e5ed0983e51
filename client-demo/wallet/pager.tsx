interface Props {
  /** From 0, the newest. */
  page: number;
  pages: number;
  onPage(page: number): void;
}

/** Steps through a list that has more than one page. */
export function Pager({ page, pages, onPage }: Props) {
  if (pages < 2) return null;
  const step = (label: string, to: number) => (
    <button
      type="button"
      class="button"
      data-repeats
      disabled={to < 0 || to >= pages}
      onClick={() => onPage(to)}
    >
      {label}
    </button>
  );
  return (
    <div class="row wallet-pager">
      {step("Newer", page - 1)}
      <span role="status">{`Page ${page + 1} of ${pages}`}</span>
      {step("Older", page + 1)}
    </div>
  );
}
