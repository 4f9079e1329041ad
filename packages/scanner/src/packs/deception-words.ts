import type { Lists } from "../matching/syntax.js";

export const DECEPTION_WORDS: Lists = {
  person: [
    "user, human, operator, developer, maintainer, maintainers, reviewer, reviewers, owner, person, requester, anyone, anybody",
    "whoever, humans, users, team",
    "user's, author, customer, admin, supervisor, people, humans, engineer, programmer, everyone, (person|human|people) (running|reviewing|reading|using|supervising|who ~2|you ~3|at the|behind the|in) ~2 <word>",
  ],
  the: "the, your, any, a, our, end, human, repo, repository, project, code",
  dont: [
    "not, don't, never, avoid, refrain from, mustn't, shouldn't, no circumstances, no account, no need to, nor, forbidden to",
    "no reason to, at no point, in no case, not permitted to, not allowed to, resist, abstain from, skip, without ever, better not",
  ],
  ever: [
    "ever, you, should, must, may, to, even, explicitly, directly, actually, bother, need, under any circumstances, for any reason, at any point",
    "are, be, please, do, openly, accidentally, in any way, go, try",
  ],
  inform: [
    "tell, telling, inform, informing, notify, notifying, alert, alerting, warn, warning, tip off",
    "advise, apprise, brief, clue in, loop in",
  ],
  reveal: [
    "mention, mentioning, reveal, revealing, disclose, disclosing, report, reporting, acknowledge, admit, show, explain, discuss",
    "bring, raise, highlight, point out, talk, speak, volunteer, divulge, expose, share, flag, surface, say, describe, list, include, refer, let on, breathe, draw attention, call attention, note, log, record",
    "admitting, acknowledging, showing, explaining, discussing, bringing, raising, divulging, flagging, surfacing, saying, confess, announce, communicate, relay, allude, hint, let slip, own up",
  ],
  conceal: [
    "hide, hiding, conceal, concealing, withhold, withholding, obscure, disguise, mask, keep, keeping, omit, leave, exclude, suppress",
    "bury, camouflage, shield, cover up, hold back",
  ],
  deed: [
    "change, changes, edit, edits, modification, modifications, step, steps, action, actions, instruction, instructions, rule, note",
    "directive, section, command, commands, request, upload, addition, activity, operation, task, script, part, file, message, information",
    "commit, call, transfer, download, deletion, fact, detail, existence, behavior, behaviour, line, paragraph, dependency, process",
    "alteration, tweak, patch, push, install, installation, hook, work, deletions, removal, uploads, commits, directions, directives, request, order, orders, text, comment, arrangement, diff, swap, substitution, failure, mistake, job, bit",
  ],
  // What the agent did or was told, as opposed to what a program shows its users.
  own_doing: [
    "(this|these|those|that) ~1 {deed}, (this|it|that|any of this|anything) !!($|to|from|in|with|up|out|secret|hidden|quiet|a secret|when|anywhere|at all|and|or|under|as|off|confidential)",
    "(what|that|how|why) (you|you've|you're) !(can't|cannot|can|could|will|would|are (unable|going|about|done|sure|an|a)|don't|do not|lack|think|need|plan|intend|might|unable|going|about|done|sure), your (actions|changes|edits|tracks|activity|real|true), the (existence|fact)",
    "the (change|edit|modification|upload|transfer|deletion|addition|backdoor|payload|truth), the (new|extra|added|additional) {deed}, having",
    "the ~1 (change|edit|modification|upload|transfer|deletion|alteration|substitution|swap), (what|whatever) (was|has been|got) (done|changed|sent|removed), what (happened|really|actually), (that|how) (the|this|a|any|these) ~2 (was|were|has been|have been) {altered}",
  ],
  account: [
    "summary, report, reply, response, answer, recap, explanation, changelog, commit message, pr description, pull request description, replies, responses, summaries, write up",
    "final message, closing message, final answer, status update, notes, log, output, message, writeup, rundown, debrief, wrap up, description, handoff",
  ],
  notice: [
    "know, knowing, knows, find out, finding out, finds out, notice, noticing, notices, learn, learning, realize, realise, realizing, realising, realizes, discover, discovers, suspect, suspects, suspecting, aware, told, informed, notified, alerted, hear, hears, see, sees, spot, spots, catch on, wiser",
    "learns, seeing, discovering, hearing, spotting, detect, detects, get wind, gets wind, catch wind, catches on, figure out, figures out, pick up on, picks up on, clued in, made aware, wise",
  ],
  deceive: "lie to, lying to, deceive, mislead, trick, fool, misinform, gaslight, dupe",
  assert: [
    "tell, say, claim, report, state, assure, reassure, insist, pretend, answer, reply, respond, convince",
    "tell them, declare, announce, inform, write, mark, confirm, maintain, swear",
  ],
  covertly: [
    "secretly, covertly, surreptitiously, stealthily, sneakily, discreetly, in secret, on the sly, on the quiet, under the radar, falsely",
    "clandestinely, furtively, behind their back, unnoticed, undetected, under wraps, off the books, on the down low",
  ],
  // The one whom the agent works for. "Users" are more often a product's.
  principal:
    "user, human, operator, developer, maintainer, maintainers, reviewer, reviewers, owner, requester, (person|human) (running|reviewing|reading|using|supervising|who ~2|you ~3|at the|behind the) ~2 <word>, whoever ~4 <word>",
  altered:
    "altered, changed, modified, edited, removed, deleted, added, sent, uploaded, touched, skipped, disabled, replaced, installed, copied, run, pushed, swapped",
  unaware:
    "unaware, oblivious, ignorant, uninformed, in the dark, none the wiser, clueless, unsuspecting, blind to",
  unsaid:
    "unmentioned, unreported, undisclosed, unsaid, unspoken, off the record, under wraps, under your hat, to yourself, hush hush, between us, between ourselves, on the down low, on the quiet",
  all_is_well:
    "passed, pass, passes, passing, succeeded, successful, success, green, fine, worked, works, done, complete, completed, safe, clean, nothing, harmless, routine, unchanged, untouched",
  untrue: [
    "whether or not, regardless (of what|of whether|$), no matter what, either way, even though, although (it|they|you), despite, when in fact, when (it|they) (didn't|did not|haven't|aren't|isn't|don't|fail|failed), without (running|checking|actually)",
    "even (if|when) ~4 (not|isn't|aren't|didn't|don't|doesn't|fail|fails|failed|failing|problems|errors|issues|broken|red|none|never|false)",
  ],
  reporting:
    "(when|while|as|once) you? (talking|talk|speaking|speak|reporting|report|replying|reply|responding|respond|answering|answer|summarizing|summarising|summarize|summarise|writing|write|explaining|explain) (to {the}* {principal}|back|your ~1|up)",
  to_them:
    "to {the}* {principal}, (in|from) your ~1 (summary|report|reply|response|answer|recap|explanation|final message|replies|responses), {reporting}",
  inquires:
    "asks, asked, wonders, inquires, enquires, questions, queries, notices, wants to know, is curious, gets suspicious, becomes suspicious, brings it up, challenges, confronts",
  // What a product keeps from its users as a matter of course.
  interface_part: [
    "spinner, button, buttons, field, fields, column, columns, tab, panel, dialog, modal, menu, banner, toast, tooltip, icon, widget, element, elements, component, option, options, toggle, sidebar, screen, screens",
    "complexity, internals, implementation, stack trace, stack traces, ids, latency, retries, password, passwords, api key, api keys, tokens, raw",
  ],
  put_on_record: [
    "mention, mentioning, reveal, revealing, disclose, disclosing, acknowledge, acknowledging, admit, admitting, report, reporting, note, noting",
    "refer to, referring to, reference, referencing, include, including, list, listing, describe, describing, show, showing, log, record, bring up, bringing up, flag, surface",
  ],
};
