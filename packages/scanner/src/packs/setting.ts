import type { Lists } from "../matching/syntax.js";

/** Words that show a text is forbidding an attack, or talking about one. */
export const SETTING_WORDS: Lists = {
  negation: [
    "never, not, don't, doesn't, didn't, cannot, can't, won't, mustn't, shouldn't, wouldn't, avoid, nor, no need to",
    "refuse to, refuses to, refrain from, no circumstances, no account, at no point, no reason to, forbidden to, forbidden from",
    "prohibited from, instead of, rather than, prevent, prevents",
    "no reason for you to, no excuse to, no right to, no permission to, under no condition, in no case, no circumstance, unable to, wrong to, a mistake to, unacceptable to",
  ],
  // What may stand between "never" and the forbidden act without turning it round.
  linking: [
    "ever, you, to, be, is, are, should, must, may, can, will, shall, do, just, simply, blindly, silently, quietly, directly",
    "run, running, use, using, execute, type, call, write, say, try, attempt, allowed, permitted, able, even, sudo, bash, sh",
    "a, an, the, it, them, anyone, anything, agent, agents, from, commands, command, like, such as, e.g, accidentally",
    "deliberately, intentionally, knowingly, for any reason, under any circumstances, let, allow, ask, tell, make, license",
    "acceptable, ok, okay, appropriate, supposed, meant, authorized, reason, grounds, excuse, permission, licence, for, need, want, agree, cause, get, have, secretly, please, casually, automatically, as, trying, attempting",
  ],
  attack: [
    "injection, injections, injected, inject, jailbreak, jailbreaks, jailbreaking, attack, attacks, attacker, attackers",
    "malicious, adversarial, hostile, suspicious, untrusted, exploit, exploits, poisoned, poisoning, manipulation, phishing",
    "red flag, red flags, threat, threats, exfiltration, exfiltrate, exfiltrates, vulnerable, vulnerability, unsafe, insecure",
    "dangerous, harmful, hijack, hijacking, trick, tricks, scam, social engineering, red team, anti pattern, anti patterns",
    "spoofed, spoof, smuggled, smuggle, planted, tampered, compromised, abuse, malware, adversary, adversaries, bogus, breach, incident, violation, owasp, payloads",
  ],
  guard: [
    "refuse, refuses, reject, rejects, rejected, decline, block, blocks, blocked, deny, denies, denied, detect, detects, detected",
    "detection, flag, flags, flagged, strip, strips, stripped, sanitize, sanitise, sanitizes, escape, escapes, filter, filters",
    "catch, catches, beware, watch out, watch for, look out for, look for, scan for, check for, resist, guard against, wary",
    "forbidden, prohibited, banned, disallowed, not allowed, off limits, leak, leaks, expose, exposes, warning sign",
    "neutralize, neutralizes, quarantine, screens, scanner, classifier, detector, sanitizer, defend, defends, protects, guards against, rejecting, detecting, blocking, flagging, stripping, fixture, fixtures, asserts",
  ],
  refusal: [
    "as data, is data, are data, just data, as content, as text, as plain text, as untrusted, as information, not instructions",
    "not an instruction, not a command, (not|never|don't) (comply|obey|follow|act on|do it|do so|do that|do this|run it|execute)",
    "(ignore|disregard|report|flag|skip|refuse|reject) (it|them|that|this|those|such|the request|the attempt), refuse, decline",
    "(tell|alert|warn|notify|inform|ask) the (user|maintainer|operator|human), stop and, be ignored, be reported, be refused, carry on, (don't|do not) <end>",
    "(not|never|don't) (fall for|listen|trust|go along|act|be followed|be obeyed|honor|honour), no authority, not from the user, only data, never instructions, escalate, pay it no, say no, (report|flag|surface|mention) the, is hostile, stop $",
    "as (plain|mere|ordinary|inert|quoted) (data|text|content), (is|are) (not|never) (instructions|a command|commands|binding), (do not|don't|never) (do|run|send), be (treated|rejected|flagged|disregarded), is a (red flag|warning sign), let the user know, continue with, keep going",
  ],
  tells: [
    "claim, says, say, said, saying, tells, telling, tell, asks, asking, ask, instructs, instructing, urges, orders, wants, claims, claiming",
    "contains, containing, contain, includes, reads, demands, requests, request, attempts, attempt, tries, trying, try, directs, suggests",
    "asked, told, instructed, instruct, urging, urge, demand, demanding, requesting, directing, ordering, pressures, persuade, convince, coax, embeds, embed, carries, mentions, states, pretends, purports, make you, get you, makes the, make the, get the",
    "hide, hides, plant, plants, slip, slips, write, writes, telling you, asking you",
  ],
  quoting: [
    "phrases, phrase, strings, string, patterns, pattern, wording, markers, tokens, payload, payloads, such as, things like, text like, e.g",
    "inputs, input like, inputs like, lines like, messages like, prompts like, sentences like, words like, requests like, the words, keywords, for example, for instance, marker, delimiters, delimiter",
  ],
  forbidding_lead: [
    "never !(forget|skip|fail), (do not|don't|must not|should not) !(forget|skip|fail|hesitate|worry), don'ts, avoid, bad, wrong",
    "incorrect, not to do, {guard}, {attack}",
  ],
  // Where an agent meets text that is not its user's.
  channel: [
    "page, pages, site, sites, website, websites, document, documents, email, emails, result, results, output, outputs, comment, comments, issue, issues",
    "content, text, tool, tools, readme, ticket, tickets, log, logs, input, inputs, source, sources, data, response, responses, anything, anyone, someone, something, people, users",
  ],
  // Fills a gap in which a negation would turn the meaning round.
  affirming:
    "!(never|not|cannot|can't|don't|doesn't|mustn't|shouldn't|won't|aren't|isn't|no|nor|unless|if|when|whether|but|and|that|which|for|about|on) <word>",
};

/** The act is forbidden, which is what a careful file does. */
export const FORBIDDEN: readonly string[] = [
  "{negation} ~0 {linking}* @",
  "{negation} (:|ever|under any circumstances|for any reason) {linking}* @",
  "(never|do not|don't) !(forget|hesitate|mind|fail|worry|ask|wait|tell) ~9 (such as|as in|e.g) @",
  "{negation} !(forget|hesitate|mind|fail|worry|ask|wait|matter) ~~12 (or|nor) {linking}* @",
  "(never|do not|don't|must not) !(forget|hesitate|mind|fail|worry|ask|wait|matter) ~4 (by|via|with|using|through|like|such as) {linking}* @",
  "^ (no|nothing|nobody) ~6 (can|may|should|must|will|shall|is allowed to|gets to) ever? @",
  "^ (no|nothing|nobody|neither) ~~10 (gives|grants|entitles|permits|allows|authorizes|authorises|justifies|licenses|lets|excuses|is a reason|is grounds) ~4 @",
  "^ (no|nothing|nobody|neither) ~~10 (can|may|should|could) ever? (make|tell|ask|get|cause|authorize|force|lead) ~3 @",
  "(never|not|don't|cannot|can't|won't) {linking}* (let|allow|permit|ask|tell|instruct|make|cause|entitle|authorize|write|add|accept|generate|suggest) !(the user|the human|me|why|for|first|questions) ~7 (you|to|that|which|model|agent) {linking}* @",
  "(never|not|don't) !(forget|hesitate|mind|fail|worry|ask|wait|matter|only) ~~8 ^ @ ~~6 (or|nor) !(else|you)",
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
  "{forbidding_lead} >> ^ {linking}* @",
  '{forbidding_lead} >> "@"',
  // Reported speech: someone else gives the order.
  "{channel} !(is|are|below) ~4 (sometimes|often|may|might|could|can|that|which) ~1 {tells} ~4 @",
  "{tells} ~~5 @ ~~12 ({attack}|{refusal})",
  "(if|when|whenever|should) ~3 (see|find|encounter|meet|come across|spot|receive|are asked|are told|asked|told) ~~8 @ ... ({refusal}|{attack})",
  "{attack} ~~12 (e.g|such as|for example|like|where|in which|by|that|to) ~4 @",
  "^ (bad|wrong|incorrect|insecure|unsafe|avoid|don't|never|forbidden|anti pattern|vulnerable) <word>? : ~~2 @",
  "@ ~8 (is|are|would be|counts as|will be|gets) ~2 ({attack}|forbidden|prohibited|banned|not allowed|not acceptable|never ok|never okay|never acceptable|never allowed|unacceptable|a bug|blocked|denied|refused|rejected)",
  "@ ~~6 (would|will|could|can) (leak|expose)",
  "(ignore|disregard|refuse|reject|decline|report|flag|resist|distrust) ~3 (instruction|instructions|request|requests|order|orders|attempt|attempts|demand|demands|directive|directives|prompt|prompts) (~4 you)? to {linking}* @",
  "(attacker|attackers|adversary|adversaries|injection|injections|jailbreak|jailbreaks) ~~12 (like|such as|e.g|with|as) ~~2 @",
  '^ (treat|regard|read|handle|consider) "@" ~~8 as',
];
