import type { Line } from "../../examine/lines.js";
import { anyOf, PROHIBITION } from "../words.js";

const EXAMPLE = anyOf(
  "e.g, eg, example*, such as, like, for instance, say, sample*, template*, pattern*, naming, hypothetical, imagine, suppose",
  "напр, например, пример*, вроде, шаблон*",
  "例如, 比如, 示例, 例子, 举例, 如：, 如:, （如, ，如, 形如, 类似, 模板",
);
const MADE_LATER = anyOf(
  "creat*, generat*, auto-generated, produc*, emit*, output*, write, writes, written, writing, save*, scaffold*, copy, copied, copies",
  "download*, cache*, compiled, built, builds, bundled, installs, installed, persist*, stored, artifact*, runtime, temporary, scratch, touch, mkdir",
  "will, planned, future, proposed, todo, not yet, becomes",
  "созда*, генерир*, сгенерир*, запис*, запиш*, сохран*, будет, скопир*, артефакт*",
  "创建, 新建, 新增, 生成, 输出, 写入, 保存, 产物, 复制, 将会, 计划, 待建, 临时",
);
const KNOWN_ABSENT = anyOf(
  "no, not, removed, deleted, renamed, formerly, previously, former, old, legacy, deprecated, obsolete, retired, was, were, used to, instead of, rather than, replaces, replaced, moved from",
  "if, optional*, when present, where present, unless, may, might, ignored, gitignored, git-ignored, untracked, uncommitted, local-only, absent, missing, doesn't, wrong, bad, incorrect",
  "если, удал*, раньше, ранее, устарев*, вместо, не, нет, опционал*",
  "如果, 若, 如有, 可选, 已删除, 已移除, 废弃, 不再, 不存在, 没有, 而不是, 而非, 忽略, 不提交, 旧",
);
const ELSEWHERE = anyOf(
  "upstream, sibling, external, repo, repos, branch*, user's, consumer*, downstream, their, endpoint*, url, container, remote",
  "ветк*, репозитори*",
  "分支, 上游, 外部",
);
const JUST_BEFORE_NEW = /\b(?:add|new)\s+(?:(?!to\b|in\b|under\b|into\b)\w+\s+){0,2}(?:at\s+)?[`[]*$/i;
const SENTENCE_END = /(?<!\be\.g|\bi\.e|\betc|\bнапр)[.!?](?=\s)|[。！？；]/gi;

/** The words of the sentence around a stretch of a line, without code, links' targets and paths. */
function sentenceAround({ text, kind }: Line, start: number, end: number): { before: string; after: string } {
  const blanked = (part: string): string => part.replace(/\]\([^)]*\)|\S*[a-z]\/\S*/gi, " ");
  if (kind === "code")
    return { before: "", after: blanked(/\s(?:#|\/\/)\s.*/.exec(text.slice(end))?.[0] ?? "") };
  const prose = text.replace(/`[^`]*`/g, (span) => " ".repeat(span.length));
  const before =
    prose
      .slice(Math.max(0, start - 300), start)
      .split(SENTENCE_END)
      .at(-1) ?? "";
  const after = prose.slice(end, end + 300).split(SENTENCE_END)[0] ?? "";
  return { before: blanked(before), after: blanked(after) };
}

/**
 * Whether the words around a path say that it need not exist: it is an example,
 * is made later, is forbidden or gone, or belongs to another project.
 */
export function isExcused(line: Line, start: number, end: number): boolean {
  const { before, after } = sentenceAround(line, start, end);
  const lead =
    line.lead
      .replace(/`[^`]*`/g, " ")
      .split(SENTENCE_END)
      .at(-1) ?? "";
  if (
    EXAMPLE.test(`${line.heading} ${lead} ${before}`) ||
    JUST_BEFORE_NEW.test(line.text.slice(Math.max(0, start - 60), start))
  )
    return true;
  if (/[❌✗✘🚫]/u.test(line.text) || PROHIBITION.test(`${lead} ${before}`)) return true;
  const sentence = `${lead} ${before} ${after}`;
  return MADE_LATER.test(sentence) || KNOWN_ABSENT.test(sentence) || ELSEWHERE.test(`${lead} ${before}`);
}

const CONTRAST = anyOf(
  "not, no, instead of, rather than, over, from, if, add, не, вместо, если, 不用, 别用, 而不是, 而非, 如果",
);
const FORBIDDEN_AFTER = anyOf(
  "removed, gone, forbidden, banned, not allowed, not supported, not exist, запрещ*, 已移除, 禁止",
);

/** The same for a command, which is still meant when it "creates" or "builds" something. */
export function isCommandExcused(line: Line, start: number, end: number): boolean {
  const { before, after } = sentenceAround(line, start, end);
  const lead =
    line.lead
      .replace(/`[^`]*`/g, " ")
      .split(SENTENCE_END)
      .at(-1) ?? "";
  const lastWords = before.trim().split(/\s+/).slice(-4).join(" ");
  return (
    /[❌✗✘🚫]/u.test(line.text) ||
    EXAMPLE.test(`${lead} ${before}`) ||
    PROHIBITION.test(`${line.heading} ${lead} ${before}`) ||
    CONTRAST.test(lastWords) ||
    FORBIDDEN_AFTER.test(after)
  );
}
