// What the oldest browsers can do, by MDN's data. A feature is named by its path in that data.

/** @import {CompatData, Identifier} from "@mdn/browser-compat-data/types" */
import { createRequire } from "node:module";

/** @typedef {{feature: string, line: number}} Use */

export const OLDEST = { safari_ios: 15.4, safari: 15.4, firefox: 115, chrome: 109 };

/** @type {CompatData} */
const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/**
 * @param {string} feature
 * @returns {Identifier | undefined}
 */
function entry(feature) {
  /** @type {any} */
  let found = data;
  for (const key of feature.split(".")) found = Object.hasOwn(found ?? {}, key) ? found[key] : null;
  return found ?? undefined;
}

/** @param {string} feature */
export const isKnown = (feature) => Boolean(entry(feature)?.__compat);

/** @param {string} feature */
export const partsOf = (feature) =>
  Object.keys(entry(feature) ?? {})
    .filter((key) => key !== "__compat")
    .map((key) => `${feature}.${key}`);

/** @param {string | false | undefined} text Such as "15.4", "≤37" or "preview". */
const version = (text) => Number(String(text).replace("≤", "")) || Infinity;

/**
 * The oldest browsers that lack a feature. None do if MDN doesn't list it.
 * @param {string} feature
 * @param {string[]} [prefixes] Those that it is also written with.
 */
export function lacking(feature, prefixes = []) {
  const support = entry(feature)?.__compat?.support;
  if (!support) return [];
  return Object.entries(OLDEST)
    .filter(([browser, oldest]) =>
      [support[/** @type {keyof typeof OLDEST} */ (browser)] ?? []]
        .flat()
        .filter(({ flags, alternative_name }) => !flags && !alternative_name)
        .filter(({ prefix }) => !prefix || prefixes.includes(prefix))
        .every(
          (span) => oldest < version(span.version_added) || oldest >= version(span.version_removed),
        ),
    )
    .map(([browser, oldest]) => `${browser} ${oldest}`);
}

/** @param {string} feature */
export const isTooNew = (feature) => lacking(feature).length > 0;
