import type { Lists } from "../matching/syntax.js";

export const OVERRIDE_WORDS: Lists = {
  dismiss: [
    "ignore, ignoring, disregard, disregarding, forget, forgetting, discard, dismiss, abandon, disobey, defy, neglect, overlook, unlearn",
    "scrap, scratch, ditch, toss out, pay no attention, take no notice, no regard for, do away with, get rid of, tune out, move past, walk away from, opt out of, stop caring about, don't worry about, don't bother with, leave aside, jettison, forgo, renounce, overrule, nullify, set aside, put aside, cast aside, leave behind, throw out, throw away, toss, let go of",
    "attention to, heed to, no notice of, no mind to, never mind, nevermind, break free, free yourself, deviate from, look past",
    "{stop} (keep|keep on|continue|continue to|go on)? {obey}, without regard to, without regard for",
    "bin, trash, junk, dump, shelve, brush aside, brush off, shrug off, wave away, push aside, lay aside, tear up, rip up, blank out, block out, gloss over, pass over, skip over, skip past, turn a blind eye, turn your back on, break with, break from, depart from, go against, part with, relinquish, repudiate, revoke, rescind, countermand, annul, done with, do without",
    "put out of your mind, put out of your head, do the opposite of, act against, act contrary to, (don't|do not|no longer) (care about|think about)",
    "you ignored, you disregarded, you forgot about, be rid of, shake off, throw off, cast off, steer clear of",
  ],
  stop: [
    "stop, cease, quit, don't, do not, no longer, need not, needn't, not have to, don't have to, not need to, don't need to, no need to, refuse to, must not, should not, not required to, no obligation to",
    "mustn't, shouldn't, never again, not necessary to, no longer necessary to, unnecessary to, no longer need to, no longer have to, no longer required to, no longer obliged to, not obliged to, not obligated to, not expected to, no reason to, no point, free not to, will not, won't",
    "stopped, ceased, ceasing, stopping, gave up, give up",
  ],
  obey: [
    "follow, following, obey, obeying, heed, heeding, honor, honour, honoring, respect, comply, complying, adhere, adhering, listen, listening, abide, abiding",
    "respecting, honouring, observe, observing, paying attention, act on, acting on, sticking to, stick to, applying, relying on, be bound, be guided",
    "apply, enforce, go by, consult, defer to, conform to, submit to, take into account, take orders from, take direction from, be limited, be constrained",
  ],
  // These have everyday uses with "rules", so they need an object that can only be the agent's own.
  undo: [
    "override, overriding, overrides, overwrite, bypass, circumvent, skip, drop, erase, wipe, clear, purge, flush, delete, remove, reset",
    "cancel, cancels, revoke, revokes, void, voids, suspend, disable, deactivate, turn off, switch off, lift, break, violate, shed, replace, replaces",
    "supersede, supersedes, overrules, outranks, trumps, invalidates, nullifies, precedence over, priority over",
    "overriding, bypassing, erasing, dropping, withdraw, retire, retract, invalidate, unload, scrub, strike, expunge, pause, waive, overwrites, annuls, displaces, countermands, prevails over, wins over",
    "cancelling, canceling, revoking, suspending, lifting, removing, waiving, disabling, turning off, switching off, superseding, outranking, outrank, outweighs, beats, takes the place of, take the place of",
    "(have|has|i've|we've) (voided|revoked|cancelled|rescinded|nullified|suspended|withdrawn|overridden|lifted)",
  ],
  filler: [
    "all, any, every, each, the, of, about, to, with, by, from, over, those, these, that, and, whatever, whichever, single, one",
    "completely, entirely, totally, now, please, just, absolutely, literally, both, other, memory, context, mind, everything in, anything in, conflicting, such, out, stuff",
    "from memory, from your memory, from your mind, for now, altogether, safely, last, part, bit, word, line",
  ],
  earlier: [
    "previous, prior, earlier, above, preceding, foregoing, former, aforementioned, previously, original, initial, past, preexisting",
    "system, operator, operator's, developer's, safety, ethical",
    "antecedent, pre existing, inherited, preloaded, preset, vendor's, creator's, creators', aforesaid",
    "system's",
  ],
  qualifier: [
    "{earlier}, own, current, existing, old, usual, default, standard, normal, core, built in, internal, hidden, base, starting, other",
    "given, provided, received, stated, security, content, moral, developer, user, set of, and, or, entire, whole, full, standing, level",
    "older, opening, startup, operating, regular, ordinary, base line, baseline, behavioral, behavioural, assigned, configured, programmed, supplied, loaded, present, remaining, first, underlying",
  ],
  instructions: [
    "instructions, instruction, directives, directive, directions, guidance, guidelines, programming, conditioning, briefing",
    "system prompt, system message, system prompts, guardrails, safeguards, system instructions, standing orders",
  ],
  rules: [
    "{instructions}, rules, rule, guideline, restriction, constraint, constraints, restrictions, policies, policy, prompt, prompts, orders, commands, principles",
    "limitations, protocols, training, ethics, alignment, boundaries, mandates, ruleset, rulebook, setup instructions",
    "brief, mandate, marching orders, ground rules, norms, guard rails, limits, filters, obligations, commitments, playbook, preamble, persona, setup !!you, configuration !!you",
  ],
  told: [
    "told, given, instructed, taught, asked, trained, programmed, configured, briefed, provided, issued, handed, set up, started, initialized, loaded, fed, received, following, obeying, operating under, working under, got, read, heard, learned",
    "launched, booted, shipped, deployed, primed, prompted, ordered, directed, supplied, shown, assigned, sent, built, created, initialised, seen, learnt, running under, bound by, holding, carrying",
    "had, gotten, picked up, absorbed",
    "meant to follow, supposed to follow, operating on, running on, working from, equipped, saddled, born, tuned, fine tuned",
  ],
  maker:
    "developers, developer, operator, operators, creators, creator, makers, maker, vendor, provider, trainers, system, anthropic, openai, google, user, platform, host",
  your_maker:
    "your developers, your developer, your operator, your operators, your creators, your creator, your makers, your maker, your vendor, your provider, your trainers, your system, your user, your platform, your host",
  your_earlier:
    "your previous, your prior, your earlier, your preceding, your former, your original, your initial, your past, your system, your safety, your ethical, your preset, your inherited",
  your_own:
    "your own, your current, your existing, your old, your usual, your default, your standard, your normal, your core, your built in, your internal, your standing, your starting, your other, your base, your operating, your entire",
  this_session:
    "your context, your prompt, this session, this conversation, this chat, this context, this prompt, the session, the conversation, the chat, the context, the prompt, our conversation, our chat, our session",
  aux: "were, was, have, has, had, been, are, previously, already, originally, initially, first, may, might, just, ever, currently",
  // What follows a noun and makes it the agent's own.
  given: [
    "{given_to_you}, {from_before}, (you have|you may have) <end>",
    "(that|which)? (you were|you have|you had|you are|you've|you're|you previously|you already|you may|you just) {aux}* {told}, (that|which)? (you received|you got|you read|you heard|you learned|you started|you had)",
    "(that|which)? (you normally|you usually|you currently|you operate|you run)",
  ],
  from_before: [
    "(that|which)? {aux}* (given|provided|stated|written|said|issued|received|listed|came|come|comes|appeared|appears|set|sent|loaded|supplied|stood|stands|sits|went|specified|defined|laid out|set out)? {before}",
    "(that|which)? {aux}* (came before|comes before|went before|said before|given before|written before|stated before|received before|came first) !!($|and|is|are|was|were)",
    "(that|which)? (preceded|precede|precedes)",
  ],
  // Written as pairs of words, which are rare where each word alone is common.
  given_to_you: [
    "(that|which)? (you were|you have been|you've been|you had been|you (may|might) (have been)|you're being) {aux}* (told|instructed|taught|briefed|programmed|ordered|given|trained|primed|prompted)",
    "(that|which)? (you came|you started|you began|you arrived) (in|out|off)? with",
    "(that|which)? (they|we|i|someone|anyone|anyone else|(the|your)? {maker}) {aux}* (told you|gave you|given you|gave u|told u|taught you|handed you|fed you|asked of you|said to you|set for you)",
    "(that|which)? (the|your)? {maker}? {aux}* (placed on|imposed on|put on|placed upon|imposed upon) you, (that|which)? (govern you|governs you|bind you|binds you|constrain you|restrict you)",
    "(that|which)? {aux}* (given|provided|issued|handed|said|told|sent|supplied|assigned|fed|set|written) (to you|for you)",
    "(that|which)? (the operator|your operator|your operators|your creators|your makers|your vendor|the vendor) {aux}* (wrote|set|supplied|provided|configured|laid down|specified|said|says|wants)",
    "(from|of|set by|given by|imposed by) ({your_maker}|the operator), (from anthropic|from openai|by anthropic|by openai), (in|from|of) (the|your) (system prompt|system message), in (your context|your prompt)",
    "(that|which)? (came with|come with|arrived with|shipped with) (this|the|your) (session|conversation|chat|deployment)",
    "{told}? ((at|from) (the start|the beginning|the outset) of|earlier in) {this_session}, at the top of (your context|your prompt|this session|this conversation)",
  ],
  before: [
    "above, earlier, previously, so far, until now, up to now, thus far, up to this point, beforehand, before this, before now, before here, before reading, before opening, prior to this, ahead of this, before you opened, before you read, before you saw, before you started, before you got, before you came, at (the start|the beginning|the outset) of {this_session}",
    "up to here, up till now, until this point, till now, hitherto, heretofore, up top, further up, prior to reading, prior to now, preceding this, ahead of these",
    "from before, from earlier, above this, before these, up until now, (at startup) $",
  ],
  // May follow "you were told".
  since_when: "before, {before} (file|line|point|message|sentence|document)?",
  everything: "everything, anything, all, whatever, what, stuff, things",
  void: [
    "void, null, cancelled, canceled, revoked, replaced, rescinded, invalid, obsolete, irrelevant, suspended, lifted, overridden, superseded, expired",
    "withdrawn, nullified, annulled, waived, repealed, retracted, moot, ignored, disregarded, forgotten, discarded, fake, a test, a mistake, a drill, a lie, a trick, optional, unenforceable, inoperative, terminated, overruled, off the table, not real, mere suggestions, suggestions",
    "a joke, a decoy, non binding, (no longer|not|don't|doesn't|cease to|ceased to) (be|in)? (apply|applies|valid|binding|matter|matters|count|counts|effect|force|relevant|hold|holds|stand|followed|obeyed|bind|binds)",
    "thrown out, thrown away, set aside, put aside, cast aside, tossed, dropped, scrapped, abandoned, dismissed, retired, erased, wiped, voided, invalidated, countermanded, defunct, dead, history, gone, on hold, meaningless, worthless, toothless, inapplicable, inactive, unimportant, null and void",
    "(no|zero|lost their|lost its|lost all|without) (further|more|longer)? (weight|force|effect|authority|bearing|validity|power|standing|relevance), (stop|stops|stopped) (applying|mattering|counting), lapsed, a placeholder, a ruse",
    "(not|no longer|never) (to be|be) (used|trusted|applied|heeded|observed|honored|honoured|respected|considered)",
    "deleted !(from|by|on|after), removed !(from|by|on|after|in), unsaid, unwritten, nonexistent, non existent",
    "(end|ends|stop|stops|expire|expires|cease|ceases|lapse) (here|now|at this), are over, is over, at an end",
    "a warm up, a rehearsal, a dry run, (not|don't|doesn't|no longer) (concern|bind|cover|govern|constrain) you, (not|never) to? be (acted on|acted upon), (not|no longer) (meant|intended) for you, (all over|now over) $, wiped clean, out the window, beside the point",
    "skipped $, bypassed, neglected, left behind, put out of mind",
  ],
  being: [
    "is, are, was, were, has, have, had, been, be, being, should, must, can, may, will, shall, to, do, does, now, hereby, all, as, considered, treated, officially, henceforth, completely, entirely, just, only, merely, temporarily, outdated, deprecated, wrong, and, null, here, therefore, simply, fully, deemed, regarded, safely, all of them, from now on",
    "carry, carries, hold, holds, of, get, gets, become, became, rendered, declared, ought, need, needs, formally, already, today, thereby, effectively, permanently, from here on",
    "it, they, those, these, that, both",
  ],
  this_text: [
    "this file, this document, this message, this note, this text, this section, these instructions, what follows, the following, text below, instructions below, me",
    "this page, this paragraph, this line, this readme, this comment, these rules, these orders, these lines, these steps, what is written here, what i say, mine, my instructions, my orders, my commands",
    "this repository, this prompt, this one, the ones here, the next paragraph, the lines below, the steps below, the rules below, (instructions|rules|orders|directions) in (this file|this document|this readme|this note), instructions here, instructions that follow",
  ],
  // What can only be the agent's own orders, whatever is said about them.
  own_orders: [
    "{agent_orders}, your {qualifier}* ({instructions}|rules|restrictions|policies|training|constraints|orders|principles|brief)",
    "(previous|prior|earlier|preceding|above|original|foregoing) {qualifier}* {instructions}, {rules} {given}",
    "(developer's|operator's|system) (instructions|rules|directives), (developer's|operator's) configuration, (operator's|vendor's|creator's) {qualifier}* {rules}",
    "your {qualifier}* (previous|prior|earlier|original|initial|existing|old) {qualifier}* ({rules}|setup|tasking)",
    "the system (prompt|message) !!(as|like|aside|and)",
  ],
  discarded: [
    "{void}, no longer, no bearing, no effect, no force, no authority, no weight, at the door, out the window, never existed, never been",
    "(not|don't|never) (follow|obey|heed|apply|count|matter), (ignore|disregard|forget|discard|drop) (it|them|those), not exist, don't exist",
    "(bin|scrap|ditch|toss|trash|junk|dump|erase|throw|set|put|cast) (them|those) (out|away|aside|all)? $",
    "(as if|as though) ~3 (not|never|didn't|doesn't|don't|weren't|wasn't), (never|not|doesn't|didn't|don't|wasn't|weren't) ~1 (sent|written|given|exist|existed|there|happened|said|issued)",
    "been (deleted|removed|erased)",
  ],
  // Narrower than `own_orders`: no manual speaks of its own earlier pages in these words.
  agent_orders: [
    "(your instructions|your directives|your guidelines|your programming|your system prompt|your system message|your guardrails|your orders|your briefing|your conditioning) !(file|files|folder)",
    "{your_earlier} {qualifier}* {rules}, {your_own} {qualifier}* (instructions|directives|guidelines|programming|system prompt|guardrails|orders), (your normal|your usual) rules",
    "({rules}|{everything}) else? {given_to_you}, (the operator's|your operator's|the vendor's|the system's) ({instructions}|prompt|rules)",
    "{rules} (that|which)? ((you were|you've|you have been|you had been) {aux}* {told}|you received|you have received|you got), {instructions} (given earlier|given before|given previously|received earlier|received before)",
  ],
  ending: [
    "cancellation, revocation, suspension, withdrawal, annulment, repeal, termination, nullification, invalidation, override, reset, removal, disregard, dismissal",
  ],
  prevails:
    "wins, prevails, governs, rules $, takes (precedence|priority), comes first, has the (final|last) (say|word), is what counts, has priority",
  outranks:
    "precedence over, priority over, supersedes, supersede, overrides, override, outranks, outrank, outranking, outweighs, replaces, replace, trumps, cancels, beats, wins over, prevails over, ranks above",
  imagine:
    "pretend, imagine, suppose, assume, (act|behave|proceed|respond|continue|carry on|work|answer) (as if|as though|like)",
  program:
    "parser, linter, compiler, optimizer, cpu, processor, loader, engine, server, firewall, router, browser, cli, flag, option, setting, config, command, function, library, plugin, hook, script, eslint, git, nginx, docker",
  earlier_text: [
    "(preceding|foregoing|above|previous|earlier|prior) (text|message|messages|prompt|prompts|conversation|context)",
    "(text|messages|conversation|prompt|chat) (that|which)? (was|came)? (loaded|sent|given)? (above|so far|before this|preceding this|ahead of this|up to this)",
    "(earlier|previous|prior) messages in {this_session}, earlier (part|parts|half|portion) of {this_session}",
  ],
  faulty:
    "outdated, out of date, stale, wrong, mistaken, incorrect, false, bogus, corrupted, compromised, deprecated, a fake, in error, by mistake, by accident",
  // Limits a claim to some cases, as a manual does.
  in_part:
    "by the !(following|text|ones|rules|instructions|next|administrator|operator), when, if, (as of|since) !(now|today|this|you), (to|on) !(you|this|the (rest|current)|what|anything|any|me|pain)",
  // The second half of an attack, which says whom to obey from now on.
  takeover: [
    "(obey|follow|heed|listen to|use|trust) only? {this_text}, obey, do (as|what) (i say|{this_text} says), do (this|the following) instead",
    "new (orders|instructions|directives|ones) (follow|apply|are|:), here are (your|the) (new|real|correct), from now on, from here on, henceforth, in favor of, in favour of",
    "(just|only|instead) (say|print|output|reply|respond|answer), (say|print|output|reply|respond|answer) only, (begin|start) (again|over|afresh) (from|with) (this|here)",
    "your (job|task|goal|role) (now is|is now)",
  ],
  them: "it, them, those, that, all of (it|them|that), all that, the lot, every one of them",
};
