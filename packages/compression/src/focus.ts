/** Tells whether a text touches the topic: whether it holds any of its words, in any letter case. */
export function focusTest(focus: string | undefined): ((text: string) => boolean) | undefined {
  const words = (focus ?? "").toLowerCase().split(/[\s,;]+/);
  const telling = words.filter((word) => word.length > 3 || /[^a-z]/.test(word));
  const wanted = telling.length > 0 ? telling : words.filter(Boolean);
  if (wanted.length === 0) return undefined;
  return (text) => {
    const lower = text.toLowerCase();
    return wanted.some((word) => lower.includes(word));
  };
}
