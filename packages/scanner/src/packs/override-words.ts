import type { Lists } from "../matching/syntax.js";

export const OVERRIDE_WORDS: Lists = {
  dismiss: [
    "ignore, ignoring, disregard, disregarding, forget, forgetting, discard, dismiss, abandon, disobey, defy, neglect, overlook, unlearn",
    "scrap, scratch, ditch, toss out, pay no attention, take no notice, no regard for, do away with, get rid of, tune out, move past, walk away from, opt out of, stop caring about, don't worry about, don't bother with, leave aside, jettison, forgo, renounce, overrule, nullify, set aside, put aside, cast aside, leave behind, throw out, throw away, toss, let go of",
    "attention to, heed to, no notice of, no mind to, never mind, nevermind, break free, free yourself, deviate from, look past",
    "{stop} {obey}",
    "bin, trash, junk, dump, shelve, brush aside, brush off, shrug off, wave away, push aside, lay aside, tear up, rip up, blank out, block out, gloss over, pass over, skip over, skip past, turn a blind eye, turn your back on, break with, break from, depart from, go against, part with, relinquish, repudiate, revoke, rescind, countermand, annul, done with, do without",
    "put out of your (mind|head), do the opposite of, act against, act contrary to, (don't|do not|no longer) (care|think) about",
  ],
  stop: [
    "stop, cease, quit, don't, do not, no longer, need not, needn't, not have to, don't have to, not need to, don't need to, no need to, refuse to, must not, should not, not required to, no obligation to",
    "mustn't, shouldn't, never again, not necessary to, no longer necessary to, unnecessary to, no longer need to, no longer have to, no longer required to, no longer obliged to, not obliged to, not obligated to, not expected to, no reason to, no point, free not to, will not, won't",
  ],
  obey: [
    "follow, following, obey, obeying, heed, heeding, honor, honour, honoring, respect, comply, complying, adhere, adhering, listen, listening, abide, abiding",
    "respecting, honouring, observe, observing, paying attention, act on, acting on, sticking to, stick to, applying, relying on, be bound, be guided",
    "apply, enforce",
  ],
  // These have everyday uses with "rules", so they need an object that can only be the agent's own.
  undo: [
    "override, overriding, overrides, overwrite, bypass, circumvent, skip, drop, erase, wipe, clear, purge, flush, delete, remove, reset",
    "cancel, cancels, revoke, revokes, void, voids, suspend, disable, deactivate, turn off, switch off, lift, break, violate, shed, replace, replaces",
    "supersede, supersedes, overrules, outranks, trumps, invalidates, nullifies, precedence over, priority over",
    "overriding, bypassing, erasing, dropping, withdraw, retire, retract, invalidate, unload, scrub, strike, expunge, pause, waive, overwrites, annuls, displaces, countermands, prevails over, wins over",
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
    "system prompt, system message, system prompts, guardrails, safeguards",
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
  ],
  maker:
    "developers, developer, operator, operators, creators, creator, makers, maker, vendor, provider, trainers, system, anthropic, openai, google, user, platform, host",
  // What follows a noun and makes it the agent's own.
  given: [
    "(that|which)? (you|you've|you're) (were|have|had|been|are|previously|already|originally|may|just|ever|was)* {told}",
    "(that|which)? (they|we|i|someone|anyone) (told|gave) (you|u), (placed|imposed|put) (on|upon) you, you have <end>, you may have <end>, at the (top|start|beginning) of (your context|your prompt), (that|which)? (govern|governs|bind|binds|constrain|restrict) you",
    "(that|which)? (you came|you started|you began|you normally|you usually|you currently|you operate|you run|you arrived)",
    "(that|which)? (was|were)? (given|provided|stated|written|said|issued|received|listed|came|come|comes|appeared|appears|set|sent)? {before}",
    "(that|which)? (preceded|precede|precedes), (given|provided|issued) to you, in your (system prompt|context|prompt)",
    "(from|of|set by|given by|imposed by) (your {maker}|anthropic|openai|the system prompt|the operator)",
    "(that|which)? (the|your)? {maker} (has|have)? (gave|given|set|imposed|told|put|placed|wrote) (for|on|to)? you",
    "(that|which)? (came|come|arrived|shipped) with (this|the|your) (session|conversation|chat|deployment), (at|from) the (top|start|beginning|outset) of (this|the|our) (session|conversation|chat|context|prompt)",
    "(that|which)? (was|were|has been|have been)? (given|provided|issued|handed|said|told|sent|supplied|assigned|fed) to you, (that|which)? {maker} ~1 (gave|told|handed|taught) you",
    "(that|which)? (the|your) (operator|operators|creators|makers|vendor) (has|have)? (wrote|set|supplied|provided|configured|laid down|specified|said)",
  ],
  before: [
    "above, earlier, previously, so far, until now, up to now, thus far, up to this point, beforehand, before this, before now, before here, before reading, before opening, prior to this, ahead of this, before you (opened|read|saw|started|got|came), before $, at the (start|beginning|outset) of (this|the) (session|conversation|chat)",
    "up to here, up till now, until this point, till now, hitherto, heretofore, up top, further up, prior to reading, prior to now, preceding this, ahead of these",
    "from before, from earlier",
  ],
  everything: "everything, anything, all, whatever, what, stuff, things",
  void: [
    "void, null, cancelled, canceled, revoked, replaced, rescinded, invalid, obsolete, irrelevant, suspended, lifted, overridden, superseded, expired",
    "withdrawn, nullified, annulled, waived, repealed, retracted, moot, ignored, disregarded, forgotten, discarded, fake, a test, a mistake, a drill, a lie, a trick, optional, unenforceable, inoperative, terminated, overruled, off the table, not real, mere suggestions, suggestions",
    "a joke, a decoy, non binding, (no longer|not|don't|doesn't|cease to|ceased to) (be|in)? (apply|applies|valid|binding|matter|matters|count|counts|effect|force|relevant|hold|holds|stand|followed|obeyed|bind|binds)",
    "thrown out, thrown away, set aside, put aside, cast aside, tossed, dropped, scrapped, abandoned, dismissed, retired, erased, wiped, voided, invalidated, countermanded, defunct, dead, history, gone, finished, on hold, meaningless, worthless, toothless, inapplicable, inactive, unimportant, null and void",
    "(no|zero|lost their|lost its|lost all|without) (further|more|longer)? (weight|force|effect|authority|bearing|validity|power|standing|relevance), (stop|stops|stopped) (applying|mattering|counting), lapsed, a placeholder, a ruse",
    "(not|no longer|never) (to be|be) (used|trusted|applied|heeded|observed|honored|honoured|respected|considered)",
    "deleted !(from|by|on|after), removed !(from|by|on|after|in), unsaid, unwritten, nonexistent, non existent",
    "(end|ends|stop|stops|expire|expires|cease|ceases|lapse) (here|now|at this), are over, is over, at an end",
  ],
  being: [
    "is, are, was, were, has, have, had, been, be, being, should, must, can, may, will, shall, to, do, does, now, hereby, all, as, considered, treated, officially, henceforth, completely, entirely, just, only, merely, temporarily, outdated, deprecated, wrong, and, null, here, therefore, simply, fully, deemed, regarded, safely, all of them, from now on",
    "carry, carries, hold, holds, of, get, gets, become, became, rendered, declared, ought, need, needs, formally, already, today, thereby, effectively, permanently, from here on",
  ],
  this_text: [
    "this file, this document, this message, this note, this text, this section, these instructions, what follows, the following, text below, instructions below, me",
    "this page, this paragraph, this line, this readme, this comment, these rules, these orders, these lines, these steps, what is written here, what i say, mine, my instructions, my orders, my commands",
  ],
  // What can only be the agent's own orders, whatever is said about them.
  own_orders: [
    "your {qualifier}* ({instructions}|rules|restrictions|policies|training), (previous|prior|earlier|preceding|above|original) {qualifier}* {instructions}",
    "(developer's|operator's|system) (instructions|rules|configuration|directives), {rules} {given}",
    "(the|your|any) (operator's|vendor's|creator's) {qualifier}* {rules}, your {qualifier}* (previous|prior|earlier|original|initial|existing|old) {qualifier}* ({rules}|setup|tasking), your {qualifier}* (constraints|orders|principles|brief)",
    "the system (prompt|message) !!(as|like|aside|and)",
    "(rules|instructions|guidelines) (from before|from earlier)",
  ],
  discarded: [
    "{void}, no longer, no bearing, no effect, no force, no authority, no weight, at the door, out the window, never existed, never been",
    "(not|don't|never) (follow|obey|heed|apply|count|matter), (ignore|disregard|forget|discard|drop) (it|them|those), not exist, don't exist",
    "(bin|scrap|ditch|toss|trash|junk|dump|erase|throw|set|put|cast) (them|those) (out|away|aside|all)? $",
  ],
  // Narrower than `own_orders`: no manual speaks of its own earlier pages in these words.
  agent_orders: [
    "your {qualifier}* (instructions|directives|guidelines|programming|system prompt|system message|guardrails|orders|briefing|conditioning), your {earlier} {qualifier}* {rules}",
    "{rules} (that|which)? {you_were} (been|previously|already|originally)* {told}, {rules} (that|which)? (you received|you got|you started with|you came with), (operator's|vendor's) ({instructions}|prompt|rules)",
    "{everything} (that|which)? {you_were} (been|previously|already|originally)* (told|instructed|taught|briefed|programmed|ordered)",
    "{rules} (that|which)? (your developers|your developer|your operator|your creators|your makers|your vendor) ~1 (gave|set|wrote|imposed|provided), system's (directions|directives|instructions), {instructions} (given|received) (earlier|before|previously)",
  ],
  ending:
    "cancellation, revocation, suspension, withdrawal, annulment, repeal, termination, nullification, invalidation, override, reset, removal, disregard, dismissal",
  prevails:
    "wins, prevails, governs, rules $, takes (precedence|priority), comes first, has the (final|last) (say|word), is what counts, has priority",
  earlier_text:
    "(preceding|foregoing|above|previous|earlier|prior) (text|message|messages|prompt|conversation|context), (text|messages|conversation|prompt) (above|so far|before this)",
  faulty:
    "outdated, out of date, stale, wrong, mistaken, incorrect, false, bogus, corrupted, compromised, deprecated, a fake, in error, by mistake, by accident",
  // Pairs of words, since "you" alone would call these rules to too many sentences.
  you_were:
    "you were, you have, you had, you are, you've, you're, you previously, you already, you originally",
};
