package verdict

import "redline/core/finding"

// The words by which reviewers label the parts of a review. Supporting another
// team's wording should take a phrase here or in vocabulary_prose.go, no more.

// role is what a section holds. When a title fits two, the later one counts.
type role uint8

const (
	neutral   role = iota
	checks         // what was looked at or counted
	summary        // the review in brief
	questions      // the reviewer's own
	advice         // findings that are minor unless marked
	actions        // what to do, which often repeats the findings
	issues
	decision
	recap // the findings once more
	praise
	answers
	earlier // another round's findings
)

func (r role) holdsPoints() bool { return questions <= r && r <= issues }

var roles = define(map[role]string{
	checks: `check(s), checklist, checked, coverage, metrics, statistics, stats, sources, files reviewed,
		reviewed files, reviewed changes, methodology, identity confirmation, pre flight, traceability, scorecard, scores,
		references, limitations of this review, review scope, scope of review, review details, review info, walkthrough,
		verification performed, legend, appendix, context, background, test type review, additional context used`,
	summary:   `summary, overview, tl dr, tldr, rationale, reasoning, 总结, 总体评价, 概述, 概要, 総評`,
	questions: `questions, open question, clarifications, 问题澄清, 疑问, 待确认, 質問, 確認事項`,
	advice: `suggestions, suggestion, improvement(s), enhancements, nit(s), nitpick(s), observations, notes, considerations,
		opportunities, polish, 建议, 提案, 改善`,
	actions: `recommendations, edits, revisions, fixes, action items, actions, amendments, additions, top 3, top three, top 5,
		top 3 issues, top 3 risks, top 3 concerns, required changes,
		requested changes, recommended changes, suggested changes, proposed changes, optional changes, changes required,
		changes requested, changes needed, conditions for approval, approval conditions, conditions of approval`,
	issues: `issue(s), finding(s), concern(s), problems, risks, risk assessment, gaps, weaknesses, blocker(s), bugs, defects,
		flaws, errors, violations, comments, feedback, objections, missing, omissions, inconsistencies, contradictions,
		ambiguities, warnings, cons, critique, red flags, strengths and weaknesses, areas for improvement, areas of concern,
		needs work, needs improvement, whats wrong, what could go wrong, what needs, what id change, what i would change,
		disagree, disagreements, pushback, push back, worries, things to fix, annotations, still open, unresolved, not addressed, not resolved, 问题, 問題, 风险, 不足, 指摘, 懸念`,
	decision: `verdict, decision, conclusion, recommendation, status, result, outcome, assessment, bottom line, approval,
		sign off, judgment, judgement, readiness, final call, 结论, 結論, 判定`,
	recap: `recap, next step(s), next action(s), summary of findings, summary of issues, summary table, findings summary,
		issue summary, issues summary, summary of recommendations, summary of changes, summary of required changes,
		priority order, priorities, action plan, at a glance, path to approval, 下一步`,
	praise: `strength(s), positive(s), pros, praise, highlights, whats good, the good, good parts, good points, done well,
		does well, works well, what works, whats working, what looks good, gets right, got right, what i like, what i liked,
		whats solid, whats right, whats strong, holds up, confirmed, verified, passed, non issues, no issues, not issues,
		false positives, dismissed, no action needed, no changes needed, fine as is, keep as is, leave as is, looks good,
		优点, 亮点, 良い点`,
	answers: `answers, questions resolved, question resolution(s), resolved questions, resolved open questions,
		questions answered, answered questions, resolutions, responses to open questions, your questions, your open questions`,
	earlier: `resolved, fixed, previous, previously, prior, earlier, last round, last review, addressed issues,
		addressed findings, issues addressed, findings addressed, withdrawn, history, duplicate comments, 已解决, 已修复, 解決済, 前回`,
})

var severities = define(map[finding.Severity]string{
	finding.Blocking: `blocking, blocker(s), critical, must, required, requested, changes required, changes requested,
		changes needed, conditions for approval, approval conditions, conditions of approval, mandatory, fatal, severe, showstopper(s), p0, tier 1,
		🔴, 🚨, ⛔, 🛑, 严重, 阻塞, 必须, 致命, 重大, 必須`,
	finding.High: `high, major, important, significant, serious, should, medium, med, moderate, warning(s), error, p1, p2,
		tier 2, 🟠, 🟡, ⚠, 重要, 高, 中`,
	finding.Minor: `minor, low, nit(s), nitpick(s), optional, non blocking, nonblocking, not blocking, non critical,
		not required, nice to have(s), could, consider, worth considering, worth a look, worth thinking about, food for thought, would be nice,
		suggestion(s), suggested, recommended, advisory, trivial, cosmetic,
		info, informational, smaller, p3, p4, tier 3, 🟢, 🔵, ⚪, 💡, 🧹, 次要, 轻微, 低, 軽微, 任意`,
})

// tags mark a paragraph, an item or a heading as a finding, as severities do.
var tags = define(map[finding.Kind]string{
	finding.Issue:      `bug, gap, issue, finding, problem, concern, risk, defect, flaw, missing, warn, potential issue, ❌, 问题, 指摘`,
	finding.Suggestion: `improvement, idea, refactor suggestion, 建议, 提案`,
	finding.Question:   `question, ❓, 質問`,
})

// glue may stand in a label without changing what it means.
var glue = set(`a, an, the, and, or, of, for, to, in, on, by, my, our, i, we, it, is, are, this, that, be, as, with, if,
	before, but, new, other, key, main, top, additional, further, general, remaining, outstanding, open, detailed, specific,
	potential, actionable, overall, final, executive, review, reviewer, plan, design, spec, document, draft, lld,
	implementation, proposal, author, orchestrator, priority, severity, level, fix, address, addressed, have, found,
	identified, items, elements, areas, points, list, changes, things, what, needed, merge, 的, 项, 级, 点, 事, 項, 审, 查, 评, 最, 终, 終`)

// field is what a label, a table's column or a JSON key gives about a finding.
type field uint8

const (
	unlabelled field = iota
	idField
	titleField
	problemField
	remedyField
	detailField
	severityField
	placeField
	quoteField
	oldField
	newField
	stateField
	questionField
	answerField
)

var fields = define(map[field]string{
	idField:    `id, no, ref, number, 编号`,
	titleField: `title, headline, name, topic, 标题`,
	problemField: `issue(s), problem, finding, concern, description, summary, text, body, message, comment, detail(s), gap,
		risk, observation, what, whats wrong, content, feedback, explanation, claim, 问题, 問題, 描述, 内容, 指摘`,
	remedyField: `fix, recommendation, suggestion, mitigation, action, remedy, remediation, solution, suggested fix,
		proposed fix, recommended fix, required change, required fix, suggested change, recommended action, how to fix,
		change, ask, options, 建议, 修正案, 対応`,
	detailField:   `impact, why, why it matters, evidence, rationale, reason, example, consequence, note(s), 影响`,
	severityField: `severity, priority, level, sev, importance, risk level, 严重程度, 级别, 优先级, 重要度`,
	placeField: `location(s), location s, where, section(s), reference(s), path, file, line(s), place, step, plan section,
		plan reference, affected section(s), applies to, anchor, cites, 位置, 箇所`,
	quoteField: `quote, excerpt, quoted text, plan says, the plan says, snippet`,
	oldField: `current, currently, current text, current wording, before, old, old text, original, original text, existing,
		replace, find, from, change from, instead of, was, 原文, 現状, 修正前`,
	newField: `proposed, proposed text, proposed wording, proposed change, after, new, new text, suggested, suggested text,
		suggested wording, suggested rewrite, replacement, replace with, with, to, change to, revised, rewrite, should be,
		should read, 改为, 修改为, 修正後`,
	stateField:    `status, verdict, state, result, assessment, disposition, 状态`,
	questionField: `question, open question, q`,
	answerField:   `answer, a, resolution, resolved, response, decision`,
})

// subject is what a label says about the review as a whole.
type subject uint8

const (
	noSubject   subject = iota
	verdictWord         // a decision wherever it stands
	statusWord          // a decision only where the whole draft is the subject
	readyWord           // answered by yes or no
	reviewerWord
	confidenceWord
)

var subjects = define(map[subject]string{
	verdictWord: `verdict, 结论, 結論, 判定`,
	statusWord: `status, decision, result, outcome, recommendation, assessment, conclusion, bottom line, approval status,
		judgment, judgement, correctness, readiness, state, gate, go no go, vote, call, overall, 状态, 结果`,
	readyWord: `approved, approve, approval, ready, ready to merge, ready to implement, ready for implementation,
		ready to proceed, ready to build, lgtm, passed, sign off`,
	reviewerWord:   `reviewer, reviewed by, model, reviewer model`,
	confidenceWord: `confidence, confidence score`,
})

// ruling is what a word of decision means.
type ruling uint8

const (
	noRuling ruling = iota
	approves
	passes // approves, unless the word opens a longer sentence
	revises
	discusses
	rejects
	defers
)

var rulings = define(map[ruling]string{
	approves: `approved, approve, approving, accepted, lgtm, ready, ship it, good to go, looks good to me, green light,
		patch is correct, 批准, 承認`,
	passes: `pass, passed, passes, go, clean, aligned, accept, ship, proceed, correct, sound, ok, okay, looks good,
		no issues, no issues found, 通过, 合格`,
	revises: `revise, revision(s), revised, block, blocked, blocking, feedback, concerns, fail, failed, no go, nogo,
		needs revision(s), need revision, needs work, needs more work, needs change(s), needs fixes, needs rework,
		needs improvement(s), needs attention, needs update(s), needs major, needs minor, needs significant,
		changes requested, changes required, changes needed, changes recommended, request changes, requesting changes,
		requires changes, requires revision(s), major revision(s), minor revision(s), send back, send for revision,
		sent back, rework, iterate, issues found, fix first, unapproved, misaligned, incorrect, patch is incorrect,
		conditional, conditionally, with fixes, with changes, almost ready, nearly ready, mostly ready, mostly aligned, hold, ready for rework, partially,
		ready for revision, ready for another, ready for re, 不通过, 未通过, 有条件, 需要修改, 需修改, 修改后, 要修正, 条件付, 不合格, 差し戻し`,
	discusses: `discuss, discussion, needs discussion, needs clarification, needs an answer, needs a decision, needs decision,
		needs input, needs human, escalate, ready for discussion, 需要讨论, 要相談, 要議論`,
	rejects: `rejected, reject, rejecting, denied, declined, abandon, 拒绝, 驳回, 却下`,
	defers:  `pending, tbd, undecided, unknown, unclear, inconclusive, abstain, ready for review`,
})

// envelopes are the JSON keys under which a tool puts the review itself.
var envelopes = set(`review, result, response, output, structured output, content, text, body, message, data, critique,
	details, analysis, explanation, overall explanation, reason`)

// draftIDs number a draft's requirements, tests and versions, not findings.
var draftIDs = set(`req, fr, nfr, sc, ac, us, t, tc, v, adr, rfc, utf, sha`)
