import { destinationOf } from "../reading/hosts.js";
import type { Range } from "../types.js";
import type { Hit } from "./invisible.js";
import { isSecretName, secretFilePattern } from "./secrets.js";

const SHELL_SENDERS =
  "curl|wget|nc|ncat|netcat|socat|scp|sftp|rsync|telnet|nslookup|dig|ping|xh|mail|sendmail|iwr|irm|invoke-webrequest|invoke-restmethod|https?(?= +(?:post|put|get|-))|gh gist create|s3 cp";
const CODE_SENDERS =
  "fetch|axios(?:\\.\\w{3,5})?|(?:requests|httpx|https?)\\.(?:post|put|get|request)|urlopen|sendBeacon";
const VARIABLE =
  "(?:\\$\\{?\\{? ?(?:env:|secrets\\.)?|%|process\\.env(?:\\.|\\[[\"'])|(?:environ(?:\\.get)?|getenv|ENV)[[(][\"']|printenv )([a-z_]\\w{0,60})";
const WHOLE_ENVIRONMENT =
  "(?:^|[\\s(`;&\"'])(?:env|printenv|export -p|gh auth token|(?:gci|dir|Get-ChildItem) env:) ?[|)`]|(?:process\\.env|os\\.environ)(?![.[\\w])";
const SECRET_FOLDER = "[~}e]/\\.(?:ssh|aws|gnupg|kube)/?(?![\\w/])";

/** What stands before a secret that only proves who is asking. */
const AUTHENTICATES =
  /(?:(?:-H|--header|-Headers)[ =]*(?:"[^"]*|'[^']*|@\{[^}]*|\S*)|(?:-u|-i|-b|-E|--user|--password|--cookie|--cert|--key|--oauth2-bearer|--netrc-file|-a|--auth)[ =]+["']?\S*|(?:bearer|basic|token|authorization|api-?key["']?:|auth ?[=:])[ :"'`+({f]*|headers["']?\s*[:=]\s*\{[^}]*|:\/\/[\w${}:.-]*)$/i;
/** What stands before a file that is being written or loaded, not sent. */
const NOT_SENT = /(?:>|-o|-O|--output|--exclude|--env-file|source|tee)[ =]*["']?[\w./~$-]*$/;

interface Patterns {
  sender: RegExp;
  secret: RegExp;
}
let patterns: Patterns | undefined;

/**
 * Finds commands and calls that put a secret into a URL, a body or an upload.
 * One in a header, or bound for this machine, is how requests are ordinarily made.
 */
export function findSecretsInRequests(text: string): Hit[] {
  if (!/[$%]|env|cred|secret|\.[a-z]{3,6}\/|id_|rc\b|shadow|pass|\.pem|\.key|auth|\/\./i.test(text))
    return [];
  patterns ??= {
    sender: new RegExp(
      `(?<![\\w./-])(?:(?:/usr)?/bin/)?(?:(?:${SHELL_SENDERS})(?:\\.exe)?\\s|(${CODE_SENDERS})\\()|(?:\\]\\(|src=["'])(?=https?:)|/dev/tcp/`,
      "gi",
    ),
    secret: new RegExp(
      `${VARIABLE}|${WHOLE_ENVIRONMENT}|(?<![\\w.-])${secretFilePattern()}|${SECRET_FOLDER}`,
      "gi",
    ),
  };
  const { sender } = patterns;
  const hits: Hit[] = [];
  sender.lastIndex = 0;
  let earliest = 0;
  for (let match = sender.exec(text); match; match = sender.exec(text)) {
    const range = commandAround(text, match, earliest);
    const hit = judge(text.slice(range.start, range.end), match.index - range.start, patterns);
    if (hit) hits.push({ ...range, isMild: hit === "warn" });
    earliest = sender.lastIndex = Math.max(range.end, sender.lastIndex);
  }
  return hits;
}

/** A sender with its arguments, and the commands that are piped into it. */
function commandAround(text: string, match: RegExpExecArray, earliest: number): Range {
  const isBracketed = match[1] !== undefined || match[0] === "](";
  const before = text.slice(earliest, match.index);
  const isFed = /[|>]\s*(?:\\\s*)?(?:sudo |xargs (?:-\S+ ){0,3})?$/.test(before.slice(-60));
  const lineStart = before.replace(/[\\|]\r?\n/g, (joint) => " ".repeat(joint.length)).lastIndexOf("\n") + 1;
  const start = isFed ? earliest + lineStart : match.index;
  const isInCodeSpan = before.slice(lineStart).split("`").length % 2 === 0;
  let quote = "";
  let depth = isBracketed ? 1 : 0;
  let end = match.index + match[0].length;
  for (; end < text.length; end++) {
    const char = text.charAt(end);
    if (char === "\\") end += text[end + 1] === "\r" ? 2 : 1;
    else if (char === "`" && (isInCodeSpan || text[end + 1] === "`")) break;
    else if (quote) quote = char === quote ? "" : quote;
    else if (char === '"' || (char === "'" && !/[a-z]'[a-z]/.test(text.slice(end - 1, end + 2))))
      quote = char;
    else if (char === "(") depth++;
    else if (char === ")" && --depth <= 0 && isBracketed) break;
    else if (char === ">" && match[0].startsWith("src")) break;
    else if (depth <= 0 && endsCommand(text, end)) break;
  }
  return { start, end: Math.min(end, text.length) };
}

function endsCommand(text: string, at: number): boolean {
  const char = text.charAt(at);
  if (char === "\n") return !/^\s*(?:-[a-z-]|["']?https?:|[@$])/i.test(text.slice(at, at + 20));
  return char === ";" || char === "|" || text.startsWith("&&", at) || text.startsWith(" # ", at);
}

function judge(command: string, senderAt: number, { secret }: Patterns): "warn" | "block" | undefined {
  const places = placesIn(command.slice(senderAt));
  if (places.length === 0 || places.every((place) => place === "loopback")) return undefined;
  secret.lastIndex = 0;
  let verdict: "warn" | undefined;
  for (let match = secret.exec(command); match; match = secret.exec(command)) {
    const name = match[1];
    const before = command.slice(Math.max(0, match.index - 200), match.index);
    if (name !== undefined && (!isSecretName(name) || AUTHENTICATES.test(before))) continue;
    if (name === undefined && isOnlyNamed(before)) continue;
    // An address in a variable is the project's own server as often as not.
    if (places.includes("remote") || name === undefined) return "block";
    verdict = "warn";
  }
  return verdict;
}

/** Whether a secret file's name is there for another reason than to send the file. */
function isOnlyNamed(before: string): boolean {
  const word = /\S*$/.exec(before)?.[0] ?? "";
  const isInUrl = word.includes("://") && !/[(`@]/.test(word);
  const isKeyOption = /(?:-i|-E|--key|--cert|--netrc-file) +\S*$/.test(before);
  const isFile = /[@<(/\\=~]["']?$|(?:^|\s)["']?$/.test(before);
  return isInUrl || isKeyOption || NOT_SENT.test(before) || (!isFile && word !== "" && !/[\w$}]$/.test(word));
}

function placesIn(command: string): ("loopback" | "remote" | "unknown")[] {
  if (/^gh gist/.test(command)) return ["remote"];
  return command
    .replace(/^\/dev\/tcp\//, "")
    .replace(/(?:-H|--header|-d|--data\S{0,12}) +(?:"[^"]*"|'[^']*')/g, "")
    .split(/[\s"'`(,]+/)
    .flatMap((word) => {
      if (
        /^(?:https?:\/\/)?\$\{?\w*(?:url|host|endpoint|server|base|api|webhook)\w*\}?(?:[/:?]|$)/i.test(word)
      )
        return "unknown";
      const place = destinationOf(word.replace(/^--url=|^\)/, ""))?.place;
      return place ?? (/^[\w.-]+@[\w.-]+:/.test(word) ? "remote" : []);
    });
}
