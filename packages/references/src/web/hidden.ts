import { childrenOf, type Document, type Element, selectAll } from "./dom.js";

const NEVER_SHOWN = new Set(
  "script style template noscript noembed noframes iframe object embed svg canvas audio video datalist title".split(
    " ",
  ),
);
const ZERO = /^(?:0+\.?0*|\.0+)[a-z%]*$/;
const FAR_OFF_SCREEN = /^-(?:\d{3,}[\d.]*r?em|(?:999|\d{4,})[\d.]*(?:px|pt))$/;
const MAX_HIDING_SELECTORS = 500;

/** Removes what a reader of the page would not see. Style sheets in other files are not fetched. */
export function removeHidden(document: Document, body: Element, warn: (reason: string) => void): void {
  const selectors = [...new Set(hidingSelectors(document))];
  if (selectors.length > MAX_HIDING_SELECTORS)
    warn(`may show hidden text: its styles are past the limit of ${MAX_HIDING_SELECTORS} hiding rules`);
  const hiddenBySheet = new Set(
    selectors.slice(0, MAX_HIDING_SELECTORS).flatMap((selector) => matching(document, selector)),
  );
  const pending = childrenOf(body);
  for (let element = pending.pop(); element; element = pending.pop()) {
    if (hiddenBySheet.has(element) || isHidden(element)) element.remove();
    else for (const child of childrenOf(element)) pending.push(child);
  }
}

function isHidden(element: Element): boolean {
  const name = element.nodeName.toLowerCase();
  return (
    NEVER_SHOWN.has(name) ||
    (element.hasAttribute("hidden") && element.getAttribute("hidden") !== "until-found") ||
    element.getAttribute("aria-hidden")?.toLowerCase() === "true" ||
    (name === "dialog" && !element.hasAttribute("open")) ||
    hides(element.getAttribute("style") ?? "")
  );
}

function hides(declarations: string): boolean {
  if (declarations === "") return false;
  const plain = withoutCssComments(declarations)
    .toLowerCase()
    .replace(/\s/g, "")
    .replaceAll("!important", "");
  const style = new Map(plain.split(";").map((declaration) => declaration.split(":", 2) as [string, string]));
  const any = (properties: string[], value: RegExp): boolean =>
    properties.some((name) => value.test(style.get(name) ?? ""));
  return (
    style.get("display") === "none" ||
    style.get("color") === "transparent" ||
    any(["visibility", "content-visibility"], /^(?:hidden|collapse)$/) ||
    any(["opacity", "font-size"], ZERO) ||
    any(["left", "top", "right", "text-indent", "margin-left"], FAR_OFF_SCREEN) ||
    any(["clip"], /^rect\((?:[01](?:px)?,?){4}\)$/) ||
    any(["transform"], /^scale\(0\)$/) ||
    (style.get("overflow") === "hidden" && any(["width", "height", "max-width", "max-height"], ZERO))
  );
}

/** Rules inside `@media` and its like hold only sometimes, and so are passed over. */
function hidingSelectors(document: Document): string[] {
  const selectors: string[] = [];
  for (const sheet of selectAll(document, "style")) {
    if (sheet.getAttribute("media") === "print") continue;
    const open: string[] = [];
    for (const [, before = "", brace] of withoutCssComments(sheet.textContent).matchAll(
      /([^{}]*)([{}]|$)/g,
    )) {
      if (brace === "{") open.push(before.slice(before.lastIndexOf(";") + 1).trim());
      const selector = brace === "}" ? open.pop() : undefined;
      if (selector && open.length === 0 && !selector.startsWith("@") && hides(before))
        selectors.push(selector);
    }
  }
  return selectors;
}

function matching(document: Document, selectors: string): Element[] {
  // A state or pseudo-element, such as `:hover` or `::before`, does not hide the element itself.
  return selectors.split(",").flatMap((selector) => {
    try {
      return /[:()]/.test(selector) ? [] : selectAll(document, selector.trim());
    } catch {
      return [];
    }
  });
}

function withoutCssComments(css: string): string {
  return css.replace(/\/\*.*?(?:\*\/|$)/gs, "");
}
