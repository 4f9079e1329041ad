import type { Finding } from "@briefkit/text";

export function isSecret({ ruleId }: Finding): boolean {
  return ruleId.startsWith("secrets/");
}

/** The text with each secret masked. Lines keep their numbers. */
export function withoutSecrets(text: string, findings: readonly Finding[]): string {
  let kept = "";
  let from = 0;
  for (const { start, end } of findings.filter(isSecret).sort((a, b) => a.start - b.start)) {
    const begin = Math.max(from, start);
    kept += text.slice(from, begin) + text.slice(begin, end).replace(/[^\r\n]+/g, "[secret]");
    from = Math.max(from, end);
  }
  return kept + text.slice(from);
}
