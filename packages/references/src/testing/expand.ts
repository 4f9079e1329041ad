import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { git, makeTree } from "@briefkit/testing";
import { onTestFinished } from "vitest";
import { type ExpandOptions, expandReferences } from "../index.js";

/** Fixed, so that tuning the real estimate moves no expectation. */
export const countTokens = (text: string) => Math.ceil(text.length / 4);

/** Expands unscanned, and adds the warnings as one text. */
export async function expandIn(cwd: string, message: string, options: Partial<ExpandOptions> = {}) {
  const result = await expandReferences(message, { cwd, root: cwd, check: false, countTokens, ...options });
  const warnings = result.notices
    .map(({ message, fix }) => (fix ? `${message}. ${fix}` : message))
    .join("\n");
  return { ...result, warnings, statuses: result.references.map(({ status }) => status) };
}

export const numbered = (count: number) =>
  Array.from({ length: count }, (_, at) => `line ${at + 1}\n`).join("");

/** A repository whose first commit holds `entries`, if there are any. */
export function makeRepository(entries: Parameters<typeof makeTree>[0] = {}) {
  const root = makeTree(entries);
  const write = (name: string, content: string | Buffer) => fs.writeFileSync(path.join(root, name), content);
  const commit = (message: string) => {
    git(root, "add", "-A");
    git(root, "commit", "-m", message);
  };
  git(root, "init", "-b", "main");
  if (Object.keys(entries).length > 0) commit("first");
  return { root, write, commit };
}

/** A loopback server. Every name resolves to loopback, so even a broken guard reaches nothing else. */
export async function serve(handler: http.RequestListener) {
  const requests: string[] = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url ?? "");
    handler(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const options = { allowHosts: ["site.test"], resolveHost: async () => ["127.0.0.1"] };
  const url = `http://site.test:${port}`;
  const get = (way = "/", more: Partial<ExpandOptions> = {}) =>
    expandIn(makeTree(), `@url:${url}${way}`, { ...options, ...more });
  return { port, url, requests, options, get };
}
