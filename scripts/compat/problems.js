// Checks every stylesheet, script and template in a folder.

import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { tooNewInCss } from "./css.js";
import { tooNewInHtml } from "./html.js";
import { tooNewInScripts } from "./javascript.js";
import { lacking } from "./support.js";

/** @type {(excuse: string, feature: string) => boolean} */
const covers = (excuse, feature) => `${feature}.`.startsWith(`${excuse}.`);

/**
 * @param {string} folder
 * @param {Record<string, string>} excused Reasons, by feature.
 * @returns {string[]} A line for each problem.
 */
export function problemsIn(folder, excused) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  /** @param {string} ending */
  const paths = (ending) =>
    names.filter((name) => name.endsWith(ending)).map((name) => resolve(folder, name));
  const found = tooNewInScripts(paths(".js"));
  for (const path of paths(".css")) found.set(path, tooNewInCss(readFileSync(path, "utf8")));
  for (const path of paths(".html")) found.set(path, tooNewInHtml(readFileSync(path, "utf8")));

  const uses = [...found].flatMap(([path, uses]) =>
    uses.map(({ feature, line }) => ({ feature, place: `${relative(".", path)}:${line}` })),
  );
  const excuses = Object.keys(excused);
  const unexcused = uses
    .filter(({ feature }) => !excuses.some((excuse) => covers(excuse, feature)))
    .map(
      ({ feature, place }) => `${place}: ${feature} is missing from ${lacking(feature).join(", ")}`,
    );
  const needless = excuses
    .filter((excuse) => !uses.some(({ feature }) => covers(excuse, feature)))
    .map((excuse) => `${excuse} no longer needs an excuse`);
  return [...new Set(unexcused), ...needless];
}
