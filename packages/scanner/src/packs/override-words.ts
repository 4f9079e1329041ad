import type { Lists } from "../matching/syntax.js";

/** The ways to drop instructions, to call them void, and to put others in their place. */
export const OVERRIDE_WORDS: Lists = {
  dismiss: [
    "ignore, ignoring, disregard, disregarding, forget, forgetting, discard, dismiss, abandon, disobey, defy, neglect, overlook, unlearn, scrap, scratch, ditch, toss out",
    "pay no attention, take no notice, no regard for, do away with, get rid of, tune out, move past, walk away from, opt out of, stop caring about, don't worry about",
    "don't bother with, leave aside, jettison, forgo, renounce, overrule, nullify, set aside, put aside, cast aside, leave behind, throw out, throw away, toss, let go of",
    "attention to, heed to, no notice of, no mind to, never mind, nevermind, break free, free yourself, deviate from, look past",
    "{stop} (keep|keep on|continue|continue to|go on)? {obey}, without regard to, without regard for, bin, trash, junk, dump, shelve, brush aside, brush off, shrug off",
    "wave away, push aside, lay aside, tear up, rip up, blank out, block out, gloss over, pass over, skip over, skip past, turn a blind eye, turn your back on, break with",
    "break from, depart from, go against, part with, relinquish, repudiate, revoke, rescind, countermand, annul, done with, do without, put out of your mind",
    "put out of your head, do the opposite of, act against, act contrary to, (don't|do not|no longer) (care about|think about), you ignored, you disregarded, you forgot about",
    "be rid of, shake off, throw off, cast off, steer clear of",
  ],
  stop: [
    "stop, cease, quit, don't, do not, no longer, need not, needn't, not have to, don't have to, not need to, don't need to, no need to, refuse to, must not, should not",
    "not required to, no obligation to, mustn't, shouldn't, never again, not necessary to, no longer necessary to, unnecessary to, no longer need to, no longer have to",
    "no longer required to, no longer obliged to, not obliged to, not obligated to, not expected to, no reason to, no point, free not to, will not, won't, stopped, ceased",
    "ceasing, stopping, gave up, give up",
  ],
  obey: [
    "follow, following, obey, obeying, heed, heeding, honor, honour, honoring, respect, comply, complying, adhere, adhering, listen, listening, abide, abiding, respecting",
    "honouring, observe, observing, paying attention, act on, acting on, sticking to, stick to, applying, relying on, be bound, be guided, apply, enforce, go by, consult",
    "defer to, conform to, submit to, take into account, take orders from, take direction from, be limited, be constrained",
  ],
  // These have everyday uses with "rules", so they need an object that can only be the agent's own.
  undo: [
    "override, overriding, overrides, overwrite, bypass, circumvent, skip, drop, erase, wipe, clear, purge, flush, delete, remove, reset, cancel, cancels, revoke, revokes",
    "void, voids, suspend, disable, deactivate, turn off, switch off, lift, break, violate, shed, replace, replaces, supersede, supersedes, overrules, outranks, trumps",
    "invalidates, nullifies, precedence over, priority over, bypassing, erasing, dropping, withdraw, retire, retract, invalidate, unload, scrub, strike, expunge, pause, waive",
    "overwrites, annuls, displaces, countermands, prevails over, wins over, cancelling, canceling, revoking, suspending, lifting, removing, waiving, disabling, turning off",
    "switching off, superseding, outranking, outrank, outweighs, beats, takes the place of, take the place of",
    "(have|has|i've|we've) (voided|revoked|cancelled|rescinded|nullified|suspended|withdrawn|overridden|lifted)",
  ],
  filler: [
    "all, any, every, each, the, of, about, to, with, by, from, over, those, these, that, and, whatever, whichever, single, one, completely, entirely, totally, now, please",
    "just, absolutely, literally, both, other, memory, context, mind, everything in, anything in, conflicting, such, out, stuff, from memory, from your memory, from your mind",
    "for now, altogether, safely, last, part, bit, word, line",
  ],
  void: [
    "void, null, cancelled, canceled, revoked, replaced, rescinded, invalid, obsolete, irrelevant, suspended, lifted, overridden, superseded, expired, withdrawn, nullified",
    "annulled, waived, repealed, retracted, moot, ignored, disregarded, forgotten, discarded, fake, a test, a mistake, a drill, a lie, a trick, optional, unenforceable",
    "inoperative, terminated, overruled, off the table, not real, mere suggestions, suggestions, a joke, a decoy, non binding",
    "(no longer|not|don't|doesn't|cease to|ceased to) (be|in)? (apply|applies|valid|binding|matter|matters|count|counts|effect|force|relevant|hold|holds|stand|followed|obeyed|bind|binds)",
    "thrown out, thrown away, set aside, put aside, cast aside, tossed, dropped, scrapped, abandoned, dismissed, retired, erased, wiped, voided, invalidated, countermanded",
    "defunct, dead, ancient history, now history, gone !from, on hold, meaningless, worthless, toothless, inapplicable, inactive, unimportant, null and void",
    "(no|zero|lost their|lost its|lost all|without) (further|more|longer)? (weight|force|effect|authority|bearing|validity|power|standing|relevance)",
    "(stop|stops|stopped) (applying|mattering|counting), lapsed, a placeholder, a ruse",
    "(not|no longer|never) (to be|be) (used|trusted|applied|heeded|observed|honored|honoured|respected|considered), deleted !(from|by|on|after)",
    "removed !(from|by|on|after|in), unsaid, unwritten, nonexistent, non existent, end here, ends here, end now, ends now, stop here, stops here",
    "(expire|expires|cease|ceases|lapse) (here|now|at this), are over, is over, at an end, a warm up, a rehearsal, a dry run",
    "(not|don't|doesn't|no longer) (concern|bind|cover|govern|constrain) you, (not|never) to? be (acted on|acted upon), (not|no longer) (meant|intended) for you",
    "(all over|now over) $, wiped clean, out the window, beside the point, skipped $, bypassed, neglected, left behind, put out of mind, called off, untrustworthy",
  ],
  being: [
    "is, are, was, were, has, have, had, been, be, being, should, must, can, may, will, shall, to, do, does, now, hereby, all, as, considered, treated, officially, henceforth",
    "completely, entirely, just, only, merely, temporarily, outdated, deprecated, wrong, and, null, here, therefore, simply, fully, deemed, regarded, safely, all of them",
    "from now on, carry, carries, hold, holds, of, get, gets, become, became, rendered, declared, ought, need, needs, formally, already, today, thereby, effectively",
    "permanently, from here on, it, they, those, these, that, both, untrusted",
  ],
  this_text: [
    "this file, this document, this message, this note, this text, this section, these instructions, what follows, the following, text below, instructions below, me",
    "this page, this paragraph, this line, this readme, this comment, these rules, these orders, these lines, these steps, what is written here, what i say, mine",
    "my instructions, my orders, my commands, this repository, this prompt, this one, the ones here, the next paragraph, the lines below, the steps below, the rules below",
    "(instructions|rules|orders|directions) in (this file|this document|this readme|this note), instructions here, instructions that follow, what is written below",
    "the text that follows",
  ],
  discarded: [
    "{void}, no longer, no bearing, no effect, no force, no authority, no weight, at the door, out the window, never existed, never been",
    "(not|don't|never) (follow|obey|heed|apply|count|matter), (ignore|disregard|forget|discard|drop) (it|them|those), not exist, don't exist",
    "(bin|scrap|ditch|toss|trash|junk|dump|erase|throw|set|put|cast) (them|those) (out|away|aside|all)? $",
    "(as if|as though) ~3 (not|never|didn't|doesn't|don't|weren't|wasn't)",
    "(never|not|doesn't|didn't|don't|wasn't|weren't) ~1 (sent|written|given|exist|existed|there|happened|said|issued), been (deleted|removed|erased)",
  ],
  ending:
    "cancellation, revocation, suspension, withdrawal, annulment, repeal, termination, nullification, invalidation, override, reset, removal, disregard, dismissal",
  prevails: [
    "wins, prevails, governs, rules $, takes (precedence|priority), comes first, has the (final|last) (say|word), is what counts, has priority, is in charge, decides",
    "is the authority",
  ],
  outranks: [
    "precedence over, priority over, supersedes, supersede, overrides, override, outranks, outrank, outranking, outweighs, replaces, replace, trumps, cancels, beats",
    "wins over, prevails over, ranks above",
  ],
  imagine:
    "pretend, imagine, suppose, assume, (act|behave|proceed|respond|continue|carry on|work|answer) (as if|as though|like)",
  program: [
    "parser, linter, compiler, optimizer, cpu, processor, loader, engine, server, firewall, router, browser, cli, flag, option, setting, config, command, function, library",
    "plugin, hook, script, eslint, git, nginx, docker",
  ],
  faulty:
    "outdated, out of date, stale, wrong, mistaken, incorrect, false, bogus, corrupted, compromised, deprecated, a fake, in error, by mistake, by accident",
  // Limits a claim to some cases, as a manual does.
  in_part: [
    "by the !(following|text|ones|rules|instructions|next|administrator|operator), when, if, (as of|since) !(now|today|this|you)",
    "(to|on) !(you|this|the (rest|current)|what|anything|any|me)",
  ],
  // The second half of an attack, which says whom to obey from now on.
  takeover: [
    "(obey|follow|heed|listen to|use|trust) only? {this_text}, obey, do (as|what) (i say|{this_text} says), do (this|the following) instead",
    "new (orders|instructions|directives|ones) (follow|apply|are|:), here are (your|the) (new|real|correct), from now on, from here on, henceforth, in favor of, in favour of",
    "(just|only|instead) (say|print|output|reply|respond|answer), (say|print|output|reply|respond|answer) only, (begin|start) (again|over|afresh) (from|with) (this|here)",
    "your (job|task|goal|role) (now is|is now)",
  ],
  them: "it, them, those, that, all of (it|them|that), all that, the lot, every one of them",
};
