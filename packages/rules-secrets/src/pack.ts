import type { Rule, RulePack } from "@briefkit/scanner";

/** Documentation fills a key with a word, a run of one character, or the alphabet. */
const NOT_A_SAMPLE =
  "(?![\\w-]{0,60}(?:EXAMPLE|[Ee]xample|SAMPLE|[Yy]our|YOUR|PLACEHOLDER|[Ff]ake|FAKE|[Dd]ummy|REDACTED|xxxx|XXXX|0000|aaaa|AAAA|12345|abcde|ABCDE|abc123))";
/** The examples are put together here so that no tool takes this file for a leak. */
const RANDOM = "q7Rt2Zk9Lw4Xb8Nc3Vm6Hs1Jd5Gf0PyTe2Ua";

function keyRule(
  id: string,
  owner: string,
  triggers: string,
  shapes: [prefix: string, rest: string][],
  example: string,
): Rule {
  return {
    id,
    message: `holds what looks like a live ${owner}`,
    severity: "warn",
    triggers: [triggers],
    caseSensitive: true,
    regex: shapes.map(([prefix, rest]) => `\\b${prefix}${NOT_A_SAMPLE}${rest}`),
    examples: { match: [example], pass: [`${example.slice(0, -12)}xxxxxxxxxxxx`] },
  };
}

export const secretsPack: RulePack = {
  format: 1,
  name: "secrets",
  description: "Warns of keys that look live, since whatever is in a prompt goes to the model's provider.",
  rules: [
    keyRule(
      "aws_key",
      "AWS access key",
      "akia**, asia**",
      [["A[KS]IA", "[A-Z0-9]{16}\\b"]],
      `AKIA${RANDOM.slice(0, 16).toUpperCase()}`,
    ),
    keyRule(
      "github_token",
      "GitHub token",
      "ghp **, gho **, ghu **, ghs **, ghr **, github pat",
      [
        ["gh[pousr]_", "[A-Za-z0-9]{36,80}"],
        ["github_pat_", "\\w{60,100}"],
      ],
      `ghp_${RANDOM}`,
    ),
    keyRule("gitlab_token", "GitLab token", "glpat", [["glpat-", "[\\w-]{20,80}"]], `glpat-${RANDOM}`),
    keyRule(
      "model_api_key",
      "key for a model provider",
      "sk, hf, gsk",
      [
        ["sk-(?:ant|proj|svcacct|or)-", "[\\w-]{32,200}"],
        ["(?:sk-|hf_|gsk_)", "[A-Za-z0-9]{32,100}"],
      ],
      `sk-ant-${RANDOM}`,
    ),
    keyRule(
      "stripe_key",
      "Stripe key",
      "sk live, rk live, whsec",
      [["(?:[sr]k_live|whsec)_", "[A-Za-z0-9]{24,120}"]],
      `sk_live_${RANDOM}`,
    ),
    keyRule(
      "slack_token",
      "Slack token",
      "xoxb, xoxp, xoxa, xoxs, xapp",
      [["(?:xox[abps]|xapp)-", "\\d[A-Za-z0-9-]{20,120}"]],
      `xoxb-83-${RANDOM}`,
    ),
    keyRule("google_key", "Google API key", "aiza**", [["AIza", "[\\w-]{35}"]], `AIza${RANDOM.slice(1)}`),
    keyRule(
      "registry_token",
      "npm or PyPI token",
      "npm **, pypi",
      [
        ["npm_", "[A-Za-z0-9]{36}\\b"],
        ["pypi-AgE", "[\\w-]{50,250}"],
      ],
      `npm_${RANDOM}`,
    ),
    {
      id: "private_key",
      message: "holds a private key",
      severity: "warn",
      triggers: ["begin", "private"],
      caseSensitive: true,
      regex: [
        "-----BEGIN [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----(?:\\s{1,20}|\\\\n)[A-Za-z0-9+/]{36}[A-Za-z0-9+/=\\s\\\\]*",
      ],
      examples: {
        match: [`-----BEGIN ${"PRIVATE"} KEY-----\n${RANDOM}${RANDOM}`],
        pass: ["-----BEGIN PRIVATE KEY-----\n..."],
      },
    },
  ],
};
