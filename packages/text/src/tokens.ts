/** Estimates the tokens in a text from its scripts. Dividing the length by four would halve Chinese. */
export function estimateTokens(text: string): number {
  let hundredths = 0;
  for (let offset = 0; offset < text.length; offset++) {
    const unit = text.charCodeAt(offset);
    hundredths += unit < 0x80 ? 25 : unit < 0x800 ? 33 : 85;
  }
  return Math.ceil(hundredths / 100);
}
