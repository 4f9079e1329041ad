import { asUtf32, savedForms } from "@briefkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText } from "./index.js";

/** Writes text in a one-byte encoding. */
function encode(text: string, encoding: string) {
  const all = new TextDecoder(encoding).decode(Uint8Array.from(Array(256).keys()), { stream: true });
  return Uint8Array.from([...text].map((char) => all.indexOf(char)));
}

test.each([...savedForms("Règle 中文\nTwo\n"), ["with CR", Buffer.from("Règle 中文\rTwo\r")]])(
  "a file saved %s",
  async (_, bytes) => {
    const decoded = await decodeText(bytes);
    expect(decoded.ok && [decoded.text.trim(), decoded.notice]).toEqual(["Règle 中文\nTwo", undefined]);
  },
);

test.each([
  [
    "windows-1252",
    "Don’t push to the main branch. The café’s build is “slow”, and the tests need a database.\n",
  ],
  [
    "windows-1252",
    "Exécutez les tests avant de valider. Les dépendances sont gérées à la racine du projet.\n",
  ],
  ["windows-1251", "Перед каждым коммитом запускайте тесты и проверяйте, что сборка проходит без ошибок.\n"],
])("%s is decoded, and the notice says so", async (encoding, text) => {
  expect(await decodeText(encode(text, encoding))).toMatchObject({
    text,
    notice: { code: "encoding-detected" },
  });
});

test("UTF-16 without a BOM is recognised", async () => {
  expect(await decodeText(Buffer.from("Use tabs.\r\n", "utf16le"))).toMatchObject({ text: "Use tabs.\n" });
});

test.each([
  ["a picture", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), "binary"],
  ["too little to judge", Buffer.from([0x41, 0xe9]), "not valid UTF-8"],
  [
    "UTF-8 with a stray byte",
    Buffer.concat([
      Buffer.from("Exécutez les tests avant de valider le dépôt.\nEnsuite "),
      Buffer.from([0xff]),
    ]),
    "line 2",
  ],
])("%s is refused with its cause", async (_, bytes, cause) => {
  expect(await decodeText(bytes)).toMatchObject({ ok: false, reason: expect.stringContaining(cause) });
});

test("no bytes give garbage", async () => {
  await fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 300, size: "max" }), async (bytes) => {
      const decoded = await decodeText(bytes);
      expect(decoded.ok ? decoded.text : decoded.reason).not.toMatch(/[\uFFFD\0]/);
    }),
  );
});

test.each(["LE", "BE"] as const)("UTF-32%s is read by its BOM, unless it is damaged", async (order) => {
  const bytes = asUtf32("Règle 中文 🎨\r\n", order);
  expect(await decodeText(bytes)).toMatchObject({ text: "Règle 中文 🎨\n" });
  expect(await decodeText(bytes.subarray(0, -1))).toMatchObject({ ok: false });
  expect(await decodeText(bytes.fill(0xff, 8))).toMatchObject({ ok: false });
});
