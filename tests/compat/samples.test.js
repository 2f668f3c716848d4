// The check of what the oldest browsers lack, on a folder with a file for each sample.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { problemsIn } from "../../scripts/compat/problems.js";

/** Each sample, with the end of the name of a feature that it must be refused for. */
const TOO_NEW = {
  css: {
    "a { field-sizing: content }": "field-sizing",
    "a { grid-template-rows: subgrid }": "subgrid",
    "a { color: light-dark(#000, #fff) }": "light-dark",
    ":root { --ink: light-dark(#000, #fff) }": "light-dark",
    "a { --tint: 0 0 color-mix(in srgb, red, blue) }": "color-mix",
    "a { color: rgb(from red r g b) }": "relative_syntax",
    "a { background: linear-gradient(in oklab, red, blue) }": "interpolation_color_space",
    "a { transition: top 1s linear(0, 1) }": "linear-function",
    "a { width: round(1.5px, 1px) }": "round",
    "a { height: calc(2lh + 1px) }": "lh",
    "a { width: 5cqi }": "container_query_length_units",
    "a { text-decoration: underline dotted }": "includes_color-and-style",
    "a { user-select: none }": "user-select",
    "a:not(:has(b)) { top: 0 }": "has",
    "a:nth-child(2 of .b) { top: 0 }": "of_syntax",
    "a { & b { top: 0 } }": "nesting",
    "a { .b { top: 0 } }": "nesting",
    "a { b:hover { top: 0 } }": "nesting",
    "a { @media (hover: hover) { top: 0 } }": "nesting",
    "@container (min-width: 1px) { a { top: 0 } }": "container",
    "@media (width >= 600px) { a { top: 0 } }": "range_syntax",
    "@media (scripting: none) { a { top: 0 } }": "scripting",
    "a { color: red; color: light-dark(var(--a), #fff) }": "light-dark",
    "a { --ink: red; --ink: light-dark(#000, #fff) }": "light-dark",
    "a { color: light-dark(#000, #fff); color: red }": "light-dark",
    "a { -webkit-field-sizing: content; field-sizing: content }": "field-sizing",
    "@supports (display: grid) { a { height: 1lh } }": "lh",
    "@supports not (height: 1lh) { a { height: 1lh } }": "lh",
  },
  js: {
    "[2, 1].toSorted()": "Array.toSorted",
    "/** @param {readonly number[]} [a] */ (a) => a?.with(0, 1)": "Array.with",
    "/** @param {[1, 2]} a */ (a) => a.toReversed()": "Array.toReversed",
    'JSON.parse("[]").toSorted()': "toSorted",
    "new Uint8Array(1).toReversed()": "TypedArray.toReversed",
    '"".isWellFormed()': "isWellFormed",
    "new Map().keys().map(String)": "Iterator.map",
    "new Set().union(new Set())": "Set.union",
    "Object.groupBy([], String)": "Object.groupBy",
    "const { withResolvers } = Promise": "withResolvers",
    "new Intl.Segmenter()": "Intl.Segmenter",
    'document.querySelector("dialog").showPopover()': "HTMLElement.showPopover",
    "document.body.inert = true": "inert",
    "AbortSignal.timeout(1)": "timeout_static",
    "new URLSearchParams().size": "URLSearchParams.size",
    "navigator.wakeLock": "wakeLock",
    "requestIdleCallback(String)": "requestIdleCallback",
    "window.requestIdleCallback(String)": "requestIdleCallback",
    'new CompressionStream("gzip")': "CompressionStream",
    "new CSSStyleSheet()": "CSSStyleSheet.CSSStyleSheet",
    'document.body.addEventListener("scrollend", String)': "scrollend_event",
    'fetch("/", { priority: "low" })': "priority",
    "/** @param {FetchEvent} event */ (event) => event.handled": "FetchEvent.handled",
    "/(?<=a)b/": "lookbehind_assertion",
    'new RegExp("(?<!a)b")': "lookbehind_assertion",
    "/[a]/v": "unicodeSets",
    "class A { static {} }": "initialization_blocks",
    'import a from "./a.json" with { type: "json" }': "import_attributes",
    "using a = null": "using",
    'import.meta.resolve("a")': "resolve",
  },
  html: {
    "<search></search>": "search",
    "{% if a %}<div popover>{% endif %}": "popover",
    '<dialog id="{{ a["b"] > 1 }}" closedby="any">': "closedby",
    '<script type="importmap"></script>': "importmap",
    '<input type="week">': "type_week",
  },
};

const FINE = {
  css: [
    "a:is(.b, :focus-visible)::before { inset: 0; height: min(100dvh, 2rem); --gap: 1px 2px }",
    "a { color: red; color: light-dark(#000, #fff) }",
    "a { -webkit-user-select: none; user-select: none }",
    "@supports (height: 1lh) { @media (min-width: 1px) { a { top: 2lh } } }",
    "@supports selector(:has(a)) { a:has(b) { top: 0 } }",
    '/* :has() */ a { content: "light-dark()" }',
    "@keyframes a { from { opacity: 0 } }",
  ],
  js: [
    "[1].at(-1); Object.hasOwn({}, 'a'); structuredClone(new Set().size); /(?<a>b)/su",
    "class A { #a = 1; toSorted() {} }; new A().toSorted()",
    "const requestIdleCallback = String; requestIdleCallback()",
    'document.querySelector("dialog").showModal(); JSON.parse("[]").map(String)',
  ],
  html: ['<dialog open><input type="range"></dialog>', "{# <search> #}<p>popover</p>"],
};

function problemsWith(files, excused) {
  const folder = mkdtempSync(join(tmpdir(), "undercut-"));
  try {
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
    return problemsIn(folder, excused);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A script is made a module, to keep its names to itself. */
const filesOf = (kind, samples) =>
  samples.map((text, index) => [
    `${index}.${kind}`,
    `\n${text}${kind === "js" ? "\nexport {}" : ""}`,
  ]);

for (const [kind, features] of Object.entries(TOO_NEW)) {
  test(`${kind} that is too new is named, with its line`, () => {
    const samples = Object.keys(features);
    const report = problemsWith(filesOf(kind, samples), {}).join("\n");
    const missed = samples.filter(
      (sample, index) =>
        !new RegExp(`/${index}.${kind}:2: \\S+\\.${features[sample]} is missing`).test(report),
    );
    assert.deepEqual(missed, []);
  });
}

test("what is old enough, or has a fallback, passes", () => {
  const files = Object.entries(FINE).flatMap(([kind, samples]) => filesOf(kind, samples));
  assert.deepEqual(problemsWith(files, {}), []);
});

test("an excuse covers its own feature, and only while it is used", () => {
  const excused = { "css.properties.text-wrap": "", "css.selectors.has": "" };
  const files = [["a.css", "a { text-wrap: balance; text-wrap-mode: wrap }"]];
  const report = problemsWith(files, excused).join("\n");
  assert.doesNotMatch(report, /text-wrap[ .]/);
  assert.match(report, /text-wrap-mode is missing from safari_ios 15.4, safari 15.4, firefox 115/);
  assert.match(report, /css.selectors.has no longer needs an excuse/);
});
