import { execFileSync } from "node:child_process";
import fs from "node:fs";
import https from "node:https";
import path from "node:path";
import tls from "node:tls";
import { makeTree, runCli } from "@briefkit/testing";
import { expect, onTestFinished, test } from "vitest";
import { expandIn } from "../testing/expand.js";

/** A loopback server, with a certificate for `name` that lasts for the test. */
async function serveSecurely(name: string) {
  const cwd = makeTree();
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out cert.pem -subj /CN=test";
  execFileSync("openssl", [...request.split(" "), "-addext", `subjectAltName=${name}`], {
    cwd,
    stdio: "pipe",
  });
  const [key, cert] = ["key.pem", "cert.pem"].map((file) => fs.readFileSync(path.join(cwd, file)));
  const asked: string[] = [];
  const SNICallback = (host, done) => done(null, asked.push(host) && tls.createSecureContext({ key, cert }));
  const server = https.createServer({ key, cert, SNICallback }, (_, response) => response.end("Over TLS"));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { port: server.address().port, asked, certificate: path.join(cwd, "cert.pem") };
}

test("the pinned address is asked for the page's own host, and an unknown signer is refused", async () => {
  const { port, asked } = await serveSecurely("DNS:site.test");
  const options = { allowHosts: ["site.test"], resolveHost: async () => ["127.0.0.1"] };
  const { statuses, warnings } = await expandIn(makeTree(), `@url:https://site.test:${port}/`, options);
  expect([asked, statuses]).toEqual([["site.test"], ["failed"]]);
  expect(warnings).toMatch(/certificate is not signed.*NODE_EXTRA_CA_CERTS/);
});

// Node reads its trusted signers as it starts, so these run the command.
test.each([
  ["IP:127.0.0.1", "Over TLS"],
  ["DNS:other.test", "certificate is for another host"],
])("with a trusted certificate for %s", async (name, expected) => {
  const { port, certificate } = await serveSecurely(name);
  const home = makeTree({ "config.yaml": "briefkit:\n  references:\n    allow_hosts: [127.0.0.1]\n" });
  const env = { NODE_EXTRA_CA_CERTS: certificate };
  expect((await runCli(["expand", `@url:https://127.0.0.1:${port}/`], { home, env })).stdout).toContain(
    expected,
  );
});
