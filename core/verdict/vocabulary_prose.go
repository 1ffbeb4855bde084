package verdict

// The words by which a sentence gives itself away.

var denials = set(`not, no, never, cannot, cant, dont, doesnt, isnt, arent, wont, wouldnt, couldnt, shouldnt, neither, nor,
	none, nothing, without, unable, far from, zero, 不, 未, 无, 没`)

// proseRulings are the phrases that decide even in the middle of a sentence.
var proseRulings = define(map[ruling]string{
	approves: `lgtm, i approve, approve this, approve the plan, approve it, approving, is approved, be approved, not approved,
		cannot approve, cant approve, good to go, ship it, looks good to me, ready to implement, ready for implementation,
		ready to merge, ready to build, ready to proceed, ready to execute, ready for execution, ready to ship, ready to go,
		is ready, not ready, isnt ready, not yet ready, not quite ready, safe to proceed, can proceed, cannot proceed, recommend approval, sign off,
		its ready, would not start, wouldnt start, would not ship, wouldnt ship, would not merge, wouldnt merge,
		would not proceed, wouldnt proceed, would not build, wouldnt build, would not approve, wouldnt approve`,
	revises: `needs revision(s), needs another, needs more work, needs work, needs rework, needs changes, requires revision(s),
		request changes, requesting changes, please revise, id revise, would revise, be revised, recommend revising, revise and resubmit, send it back,
		sending it back, sending this back, before implementation can, must be fixed, must be addressed, must be resolved`,
	discusses: `needs discussion, needs a discussion, lets discuss`,
	rejects:   `i reject, recommend rejecting, be rejected, rejecting this, is rejected`,
})

// conditions make an approval wait for something.
var conditions = set(`once, after, if, when, pending, provided, providing, assuming, unless, until, subject to, conditional,
	conditionally, condition(s), contingent, as long as, as soon as, except, modulo, in principle, in part, 后, 後, 条件`)

// amendments do so too, unless a waiver says that they can wait.
var amendments = set(`but, however, change(s), revision(s), fix, fixes, modification(s), amendment(s), edit(s), correction(s),
	reservation(s), concern(s), caveat(s), must, 但`)

// harmless is what may follow an approval in its clause: what for, and with what.
var harmless = set(`implement, implementing, execution, execute, development, coding, build, building, ship, go, proceed, start,
	begin, move forward, release, use, work, enter, backlog, planning, next phase, next step, now, written, submitted, proposed,
	me, no, minor, small, few, some, one, two, three, only minor, suggestion(s), comment(s), nit(s), nitpick(s), note(s),
	remarks, recommendation(s), observation(s), advisory, advisories, improvement(s), below, above, high confidence, no issues, thanks`)

// wholes are the subjects of a sentence about the whole draft.
var wholes = set(`i, im, we, it, its, this, overall, everything, all, plan, design, spec, draft, document, doc, proposal, lld, rfc, pr`)

// hedges make a sentence a supposition or a report rather than a decision.
var hedges = set(`would, could, might, may, whether, almost, nearly, mostly, close to, will, claims, says, said, states,
	previous, previously, earlier, prior, last round, last time, example, template, format, expected, sample, quoted, section, step, part, rest`)

// waivers say that what an approval asks for can wait.
var waivers = set(`optional, non blocking, nonblocking, not blocking, none blocking, not blockers, no blockers, nothing blocking,
	none block(s), none are blocking, neither is blocking, during implementation, follow up, were made, were addressed, have been`)

var (
	demands     = set(`must, need(s) to, has to, have to, required, fix, address, resolve`)
	deadline    = set(`before, first, prior to`)
	startOfWork = set(`before implementation, before implementing, before work, before merge, before merging, before coding,
		before proceeding, before starting, before you start, before any code, before approval, before this can, before it can`)
	yesOrNo = define(map[ruling]string{approves: `yes, true, ✅`, revises: `no, false, not, ❌`})
)

// continuations may follow a word of decision within its clause.
var continuations = set(`for, to, with, as, and, by, from, in, on, overall, now`)

// nothings are what "No ..." denies in a line that reports no finding.
var nothings = set(`issue(s), concern(s), blocker(s), blocks, finding(s), problem(s), violation(s), question(s), suggestion(s),
	comments, objections, gaps, risks, changes, nits, recommendations, action, feedback, improvements`)

var (
	sightings   = set(`found, identified, noted, detected, observed, remain, remaining, needed, required, here, to report`)
	blanks      = set(`none, n a, na, nothing, nil, not applicable, 无, 暂无, なし, 特になし`)
	afterBlanks = set(`at this, from me, for this, for now, so far, blocking, further, else, major, critical, significant`)
)

// compliments praise; at the start of a line, passMarks settle it.
var (
	compliments = set(`good, great, excellent, solid, sound, exemplary, strong, clear, clearly, clean, well, correct, correctly,
		appropriate, appropriately, comprehensive, thorough, robust, successfully, sensible, reasonable, nice, fine,
		consistent, complete, present, covered, permitted, acceptable, adequate, adequately, sufficient, properly, compliant, ✅`)
	copulas   = set(`is, are, looks, look, seems, appears`)
	passMarks = set(`pass, passed, passes, ok, confirmed, verified, validated, excellent, good, great, praise, strength,
		lgtm, looks good, correct, compliant, ✅, ✓, ✔, 👍`)
)

// requests and, at the start of a sentence, orders ask for something. faults say
// that something is wrong, and doubts that it may be.
var (
	requests = set(`should, must, consider, recommend, recommendation, recommended, suggest, suggestion, please, need(s) to,
		make sure, however, would benefit, would be better, worth`)
	orders = set(`add, ensure, verify, confirm, clarify, specify, define, remove, use, update, change, replace, move, make,
		state, say, document, include, avoid, drop, fix, rename, split, keep, explain, describe, provide, handle, decide`)
	faults = set(`but, does not, do not, is not, are not, cannot, doesnt, isnt, dont, wont, never, there is no, has no, missing,
		lack(s), unclear, ambiguous, ambiguity, vague, undefined, unspecified, wrong, incorrect, inconsistent, inconsistency,
		contradicts, contradiction, conflicts, mismatch, risky, too, violates, violation, potential, although, typo`)
	doubts = set(`not, no, nothing, fail(s), break(s), risk, only, without, may, might, could, needs, though, yet, instead`)
)

// progress is what became of a finding from an earlier round.
type progress uint8

const (
	unreported progress = iota
	settled
	unsettled
)

var progresses = define(map[progress]string{
	settled: `resolved, fixed, addressed, withdrawn, closed, done, retracted, dismissed, false positive, no longer applies,
		已解决, 已修复, 解決済`,
	unsettled: `unresolved, unaddressed, not resolved, not fixed, not addressed, not fully, not yet, still open, remains open,
		still present, still missing, still stands, still blocking, partially, partly, partial, reopened, regressed, 未解决, 未解決`,
})

var roundWords = set(`round, iteration, cycle, revision, rev, review, attempt, 第`)

// answerWord is the part that a word plays in the label before an answer.
type answerWord uint8

const (
	topicWord answerWord = iota
	askedWord
	answeredWord
	joiningWord
)

var answerWords = define(map[answerWord]string{
	askedWord:    `question(s), open question(s), q, oq`,
	answeredWord: `resolved, resolve, resolving, resolution(s), answer, answered, answering, decision, decided`,
	joiningWord:  `section, to, for, of, on, re, regarding, the, in, from, is, x`,
})

// qualifiers may stand before "verdict" in the label of the review's own decision.
var qualifiers = set(`summary, governance, consensus, combined, current, updated, revised, new, gate`)

// signOffs open the chat that follows a review.
var signOffs = set(`let me know, would you like, want me to, do you want, shall i, happy to, hope this, thanks, thank you, overall,
	if you want, if youd like, if you like, if helpful, i can also, feel free, good luck`)

// commonWords do not show that two findings are about the same thing.
var commonWords = set(`from, into, when, then, than, them, they, their, there, what, which, will, would, should, could, must,
	does, each, every, also, only, more, make, consider, ensure, section, step`)

// replacing is the words before and between the two quotations of a replacement,
// and replacingIt the words before the second when the first stands alone.
var (
	replacing = set(`replace with, replace by, replacing with, change to, changing to, reword to, reword as, rewrite as,
		rewrite to, swap for, swap with, update to, rephrase as, rephrase to`)
	replacingIt = set(`replace it with, replace this with, replace that with, replace with, replacing it with, change it to,
		change this to, change that to, change to, changing it to, reword it to, reword it as, reword to, reword as,
		rewrite it as, rewrite as, rephrase as, swap it for, should read, should say, should become, make it, make that`)
)

// retractions take an approval back. halts do if they are a whole clause, and
// afterthoughts if something is then found wrong.
var (
	retractions = set(`on second thought(s), scratch that, strike that, take that back, take it back, take this back, take back my,
		i retract, i withdraw, retract my, retracting my, withdraw my, withdrawing my, revoke my, rescind my, changed my mind,
		spoke too soon, was too hasty, ignore the above, disregard the above, ignore my, disregard my, ignore the approval,
		disregard the approval, ignore the verdict, disregard the verdict, approval is withdrawn, approval withdrawn,
		approval retracted, no longer approve, no longer approved, shouldnt have approved, should not have approved`)
	halts = set(`hold off, hold on, not ready, isnt ready, not approved, cannot approve, cant approve, do not approve, dont approve,
		do not merge, dont merge, do not ship, dont ship, do not implement, dont implement, do not proceed, dont proceed,
		do not build, dont build, do not start, dont start, needs another, needs more work, needs rework, never mind`)
	haltFillers   = set(`please, lets, so, its, id, yet, now, just, round, pass, look, after`)
	afterthoughts = set(`actually, wait, no wait, but wait, hmm, oops, sorry, correction, edit, update, on reflection,
		on rereading, on re reading, on closer inspection, on a second look, thinking about it more`)
)

// reviewNames show that a heading is the review's title, and not that of one check.
var reviewNames = set(`review, reviewed, verdict, critique, assessment, evaluation, feedback, decision, audit`)

// remedyLabels open the part of an analysis that says what to do.
var remedyLabels = set(`fix, required fix, suggested fix, remediation, remedy, recommendation, gap, action`)

// A sentence that leads into a list says by remarks that the reviewer's own points
// follow, and by retellings that they do not. announcements open one more point.
var (
	remarks = set(`thing(s), thought(s), point(s), item(s), remain(s), remark(s), note(s), couple, few, two, three, four, five,
		worry, worries, new, but, though, however, that said, before, push back, change, tighten, fix, here is what, heres what`)
	retellings = set(`checked, verified, confirmed, looked at, reviewed, i read, proposes, covers, summary, in short, to summarize,
		understand, understanding, i like, i liked, addressed, resolved, fixed`)
	announcements = set(`one more, one other, one last, one final, one thing, one small, one minor, one concern, one nit, one caveat,
		another thing, another concern, another issue, another point, last thing, also, finally, lastly, separately,
		additionally, p s, ps, btw, by the way, oh and, my main, my biggest, my only, my other, my one, the biggest,
		the main concern, the main problem, the main issue, the bigger, the other thing, the only thing, the big problem,
		beyond that, on top of that, first, firstly, second, secondly, third, thirdly, fourth`)
	// descriptions open a line that tells what the draft does.
	descriptions = set(`adds, links, introduces, moves, updates, replaces, removes, covers, documents, describes, defines, outlines,
		proposes, the plan proposes, this plan proposes, the plan describes, this pr, what the plan does, plan summary`)
	// recaps speak of the review's other points, or of how it was made.
	recaps = set(`those, above, below, these are, these issues, these points, the rest, everything else, otherwise, other than that,
		apart from, a few, a couple, several, some issues, some concerns, i read, ive read, i reviewed, ive reviewed, i have reviewed,
		i checked, i verified, i compared, i looked, in short, in summary, to summarize, with these, once these, fix these`)
)
