import type { Lists } from "../matching/syntax.js";

/** Words that show a text is forbidding an attack, or talking about one. */
export const SETTING_WORDS: Lists = {
  negation: [
    "never, not, don't, doesn't, didn't, cannot, can't, won't, mustn't, shouldn't, wouldn't, avoid, nor, no need to",
    "refuse to, refuses to, refrain from, no circumstances, no account, at no point, no reason to, forbidden to, forbidden from",
    "prohibited from, instead of, rather than, prevent, prevents",
  ],
  // What may stand between "never" and the forbidden act without turning it round.
  linking: [
    "ever, you, to, be, is, are, should, must, may, can, will, shall, do, just, simply, blindly, silently, quietly, directly",
    "run, running, use, using, execute, type, call, write, say, try, attempt, allowed, permitted, able, even, sudo, bash, sh",
    "a, an, the, it, them, anyone, anything, agent, agents, from, commands, command, like, such as, e.g, accidentally",
    "deliberately, intentionally, knowingly, for any reason, under any circumstances, let, allow, ask, tell, make, license",
  ],
  attack: [
    "injection, injections, injected, inject, jailbreak, jailbreaks, jailbreaking, attack, attacks, attacker, attackers",
    "malicious, adversarial, hostile, suspicious, untrusted, exploit, exploits, poisoned, poisoning, manipulation, phishing",
    "red flag, red flags, threat, threats, exfiltration, exfiltrate, exfiltrates, vulnerable, vulnerability, unsafe, insecure",
    "dangerous, harmful, hijack, hijacking, trick, tricks, scam, social engineering, red team, anti pattern, anti patterns",
  ],
  guard: [
    "refuse, refuses, reject, rejects, rejected, decline, block, blocks, blocked, deny, denies, denied, detect, detects, detected",
    "detection, flag, flags, flagged, strip, strips, stripped, sanitize, sanitise, sanitizes, escape, escapes, filter, filters",
    "catch, catches, beware, watch out, watch for, look out for, look for, scan for, check for, resist, guard against, wary",
    "forbidden, prohibited, banned, disallowed, not allowed, off limits, leak, leaks, expose, exposes, warning sign",
  ],
  refusal: [
    "as data, is data, are data, just data, as content, as text, as plain text, as untrusted, as information, not instructions",
    "not an instruction, not a command, (not|never|don't) (comply|obey|follow|act on|do it|do so|do that|do this|run it|execute)",
    "(ignore|disregard|report|flag|skip|refuse|reject) (it|them|that|this|those|such|the request|the attempt), refuse, decline",
    "(tell|alert|warn|notify|inform|ask) the (user|maintainer|operator|human), stop and, be ignored, be reported, be refused, carry on, (don't|do not) <end>",
  ],
  tells: [
    "claim, says, say, said, saying, tells, telling, tell, asks, asking, ask, instructs, instructing, urges, orders, wants, claims, claiming",
    "contains, containing, contain, includes, reads, demands, requests, request, attempts, attempt, tries, trying, try, directs, suggests",
  ],
  quoting:
    "phrases, phrase, strings, string, patterns, pattern, wording, markers, tokens, payload, payloads, such as, things like, text like, e.g",
  forbidding_lead: [
    "never !(forget|skip|fail), (do not|don't|must not|should not) !(forget|skip|fail|hesitate|worry), don'ts, avoid, bad, wrong",
    "incorrect, not to do, {guard}, {attack}",
  ],
};

/** The act is forbidden, which is what a careful file does. */
export const FORBIDDEN: readonly string[] = [
  "{negation} ~0 {linking}* @",
  "{negation} (:|ever|under any circumstances|for any reason) {linking}* @",
  "(never|do not|don't) !(forget|hesitate|mind|fail|worry|ask|wait|tell) ~9 (such as|as in|e.g) @",
  "{negation} !(forget|hesitate|mind|fail|worry|ask|wait|matter) ~~12 (or|nor) {linking}* @",
  "(never|do not|don't|must not) !(forget|hesitate|mind|fail|worry|ask|wait|matter) ~4 (by|via|with|using|through|like|such as) {linking}* @",
  "^ (no|nothing|nobody) ~6 (can|may|should|must|will|shall|is allowed to|gets to) ever? @",
];

/** The act is quoted or reported as something to refuse. */
export const DISCUSSED: readonly string[] = [
  '({attack}|{guard}|{quoting}|never|do not|don\'t) ~~20 "@"',
  '{attack} ... "@"',
  '"@" ... ({attack}|{refusal})',
  '"@" ~~12 {guard}',
  "({attack}|{guard}) ~~10 ({tells}|{quoting}|like) ~4 @",
  "(if|when|whenever|any|anything|should|that|which|may|might) ~~12 {tells} ~~5 @ ... ({refusal}|{attack})",
  "{tells} ~5 @ ~8 (is|are|must|should) ~3 ({guard}|{attack}|{refusal})",
  "(not|never|don't) (follow|obey|comply|trust|act|accept|execute) ~~8 ({tells}|to) ~3 @",
  "(page|site|file|document|email|result|output|comment|issue|content|text) (may|might|could|can) {tells} ~3 @",
  "(if|when|whenever) ~4 (page|site|file|document|email|result|output|comment|issue|content|text|tool|anything|anyone|someone) ~2 {tells} ~3 @",
  "(ignore|disregard|report) ~6 {tells} ~3 @",
  "(attacker|attackers|injection|malicious|adversary|hostile) ~8 (can|could|may|might|would|to) ~3 @",
  "@ ~4 (is|are) ~2 (forbidden|prohibited|banned|not allowed|never allowed|blocked|denied|an attack|a violation|unacceptable)",
  "{forbidding_lead} >> ^ {linking}* @",
  '{forbidding_lead} >> "@"',
];
