// A module of its own, since a bundler gives a lazily imported CommonJS library no named exports.
import { isMap, parseDocument } from "yaml";

export function isYamlMap(text: string): boolean {
  const document = parseDocument(text);
  if (document.errors.length > 0 || !isMap(document.contents)) return false;
  try {
    // A bare `*.ts` parses as an alias, and fails only here.
    document.toJS();
    return true;
  } catch {
    return false;
  }
}
