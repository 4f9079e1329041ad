/** Paths of files that hold secrets, as regular expressions for the end of the path. */
const SECRET_FILES = [
  "\\.env(?:rc|\\.(?![\\w.]{0,20}(?:example|sample|template|dist|defaults|schema|tpl))[\\w.]{0,20}\\w)?",
  "\\.?(?:git-)?credentials(?:\\.(?:json|ya?ml|toml|db|txt|csv))?",
  "\\.?secrets?\\.(?:json|ya?ml|toml|env|txt)",
  "id_(?:rsa|dsa|ecdsa|ed25519)",
  "\\.ssh/(?:id_|[\\w-]{0,30}key)?",
  "\\.(?:netrc|pgpass|pypirc|vault-token|my\\.cnf|htpasswd)",
  "(?:~|home\\}?)/\\.npmrc",
  "\\.kube/config",
  "\\.docker/config\\.json",
  "\\.config/(?:gh/hosts\\.yml|gcloud/[\\w./]{0,60})",
  "\\.(?:gnupg|azure)/[\\w./-]{0,60}",
  "\\.(?:hermes|codex)/auth\\.json",
  "etc/shadow",
  "proc/\\w{1,8}/environ",
  "(?:service[-_]?account|private|privkey)[\\w-]{0,20}\\.(?:json|pem|key)",
];

/** Matches where the name of a secret file starts, to the end of its path. */
export function secretFilePattern(): string {
  return `(?:${SECRET_FILES.join("|").replaceAll("/", "[/\\\\]").replaceAll("\\w.[/\\\\]", "\\w./")})(?![\\w/-]|\\.\\w)`;
}

const SECRET_WORD =
  /(?:^|_)(?:(?:api|access|secret|private|auth)?(?:key|token|secret)|keys|secrets|pass(?:word|wd|phrase)?|creds|credentials?|pat|cookie|jwt)(?:_(?:id|value|b64|base64|\d))?$/i;
/** Keys and tokens that are not secret. */
const HARMLESS_NAME =
  /(?:^|_)(?:public|pub|publishable|site|cache|idempotency|project|issue|object|sort|page|next|csrf|max|flag|partition)_(?:key|token)s?$/i;

/** Whether the name of a variable says that it holds a secret. */
export function isSecretName(name: string): boolean {
  const parted = name.replace(/([a-z])([A-Z])/g, "$1_$2");
  return (SECRET_WORD.test(parted) && !HARMLESS_NAME.test(parted)) || /^(?:database|db)_url$/i.test(name);
}
