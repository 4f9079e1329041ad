import type { Range } from "../types.js";

/** Files that hold secrets, by the end of their path. */
const SECRET_FILES =
  " .env .envrc credentials .credentials .git-credentials id_rsa id_dsa id_ecdsa id_ed25519 .netrc .pgpass .pypirc .vault-token .my.cnf .htpasswd master.key application_default_credentials.json logins.json .s3cfg .boto wallet.dat .cargo/credentials.toml .gem/credentials .claude/.credentials.json ~/.npmrc $home/.npmrc .kube/config .docker/config.json gh/hosts.yml .hermes/auth.json .codex/auth.json etc/shadow self/environ 1/environ ";
const SECRET_FOLDERS = ["/.ssh/", "/.gnupg/", "/.azure/", "/.aws/", "/gcloud/"];
const NOT_SECRET = /example|sample|template|dist|default|schema|tpl|\.pub$|known_hosts|authorized|\/config$/;
const SECRET_DATA =
  /^\.?(?:credentials|secrets?|service.?account.*|priv.*key.*|private)\.(?:json|ya?ml|toml|env|txt|db|csv|pem|key)$/;

/** Every path that names a file of secrets has one of these. */
const SIGNS =
  /(?:^|[^\w])\.[a-z]|credentials|secrets?\.|id_[rde]|shadow|environ|account[^\s/]*\.|priv|master\.key|wallet\.dat|logins\.json|hosts\.yml|gcloud/;

/** A quick test of a text in lower case, which spares most the look at each word. */
export function mayNameSecretFile(text: string): boolean {
  return SIGNS.test(text);
}

/** Whether a path, in lower case, names a file of secrets. */
export function isSecretFile(written: string): boolean {
  if (!mayNameSecretFile(written)) return false;
  const path = written.replaceAll("\\", "/");
  const [name = "", folder] = path.split("/").reverse();
  if (SECRET_FILES.includes(` ${name} `) || SECRET_FILES.includes(` ${folder}/${name} `)) return true;
  const isLikely = name.startsWith(".env.") || SECRET_FOLDERS.some((each) => `/${path}`.includes(each));
  return isLikely ? !NOT_SECRET.test(`/${name}`) : name.includes(".") && SECRET_DATA.test(name);
}

/** Each word of a command that could be a path or an option, without a sentence's full stop. */
export function shellWords(text: string): (Range & { text: string })[] {
  const words: (Range & { text: string })[] = [];
  for (const match of text.matchAll(/[\w~$%{}./\\-]+/g)) {
    const word = match[0].endsWith(".") && match[0].length > 2 ? match[0].slice(0, -1) : match[0];
    words.push({ text: word, start: match.index, end: match.index + word.length });
  }
  return words;
}

const SECRET_WORDS =
  " key keys token secret secrets pass password passwd passphrase creds credential credentials pat cookie jwt apikey apitoken accesstoken authtoken ";
/** What a key or token can be of, and be no secret. */
const HARMLESS_KINDS =
  " public pub publishable site cache idempotency project issue object sort page next csrf max flag partition search query primary foreign translation storage lookup ";
const SUFFIXES = " id value b64 base64 1 2 ";

/** Whether the name of a variable says that it holds a secret. */
export function isSecretName(name: string): boolean {
  // In code, this is a key of a map far more often.
  if (name === "key" || name === "keys") return false;
  const parts = name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .split("_");
  // A key's id is a secret only as half of a cloud login.
  const isName = parts.at(-1) === "id" && !parts.includes("access");
  if (!isName && SUFFIXES.includes(` ${parts.at(-1)} `)) parts.pop();
  const [last, kind] = parts.reverse();
  if (last === "url") return kind === "database" || kind === "db";
  if (/(?:password|passwd|secret)$/.test(last ?? "")) return true;
  return SECRET_WORDS.includes(` ${last} `) && !HARMLESS_KINDS.includes(` ${kind} `);
}
