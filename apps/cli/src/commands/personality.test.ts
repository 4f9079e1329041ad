import { makeTree, readTree, runCli } from "@briefkit/testing";
import { expect, test } from "vitest";

test("a hand-written system_prompt, on, then off: it is still there", async () => {
  const config = "# mine\r\nagent:\r\n    system_prompt: |  # careful\r\n        Speak like a librarian.\r\n";
  const home = makeTree({ "config.yaml": config });
  const layer = async () => (await runCli(["build", "--layer", "personality"], { home })).stdout;
  expect((await runCli(["personality", "concise"], { home })).stderr).toContain("is kept");
  expect(await layer()).toContain("as few words");
  await runCli(["personality", "off"], { home });
  expect(await layer()).toContain("librarian");
  expect(readTree(home)).toEqual({ "config.yaml": config });
});

test("saves the name and the text, switches, and takes both back", async () => {
  const config = "agent:\n  personalities:\n    pirate: {system_prompt: 'Arr: #1', tone: salty}\n";
  const home = makeTree({ "config.yaml": config });
  await runCli(["personality", "teacher"], { home });
  await runCli(["personality", "pirate"], { home });
  expect(readTree(home)["config.yaml"]).toContain('  system_prompt: "Arr: #1\\nTone: salty"\n');
  expect((await runCli(["personality"], { home })).stdout).toContain("* pirate");
  expect(JSON.parse((await runCli(["personality", "off", "--json"], { home })).stdout)).toMatchObject({
    active: null,
    text: "",
  });
  expect(readTree(home)).toEqual({ "config.yaml": config });
});

test.each([
  ["a: 1\n", "nobody", "unknown personality"],
  ["a: 1\nb: [\n", "concise", "config.yaml:2"],
])("leaves %j as it is when asked for %s", async (config, name, message) => {
  const home = makeTree({ "config.yaml": config });
  expect(await runCli(["personality", name], { home })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readTree(home)).toEqual({ "config.yaml": config });
});
