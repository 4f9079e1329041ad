/** `list.push(...items)` overflows the stack at about 100,000 items, and a repository can hold more. */
export function append<T>(list: T[], items: Iterable<T>): void {
  for (const item of items) list.push(item);
}
