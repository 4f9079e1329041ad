interface ErrorDetails {
  path?: string;
  line?: number;
  /** What to do about it. */
  fix?: string;
  cause?: unknown;
}

/** An expected failure. Its message stands alone, and starts with the file and line where there is one. */
export class BriefkitError extends Error {
  override readonly name = "BriefkitError";
  /** A stable kebab-case name for programs to match on. */
  readonly code: string;
  /** The message without its place. */
  readonly reason: string;
  readonly path: string | undefined;
  readonly line: number | undefined;
  readonly fix: string | undefined;

  constructor(code: string, reason: string, { path, line, fix, cause }: ErrorDetails = {}) {
    const place = path === undefined ? "" : `${path}${line === undefined ? "" : `:${line}`}: `;
    super(place + reason, cause === undefined ? undefined : { cause });
    this.code = code;
    this.reason = reason;
    this.path = path;
    this.line = line;
    this.fix = fix;
  }
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of anything thrown, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  const code = typeof error === "object" && error !== null && "code" in error ? error.code : undefined;
  return typeof code === "string" ? code : undefined;
}
