// The features that a stylesheet uses with no fallback.

/** @import {Atrule, Block, CssNode, Declaration} from "css-tree" */
/** @import {Use} from "./support.js" */
import { find, findAll, parse, walk } from "css-tree";
import { isTooNew, lacking, partsOf } from "./support.js";

const TYPES = ["css.types", ...partsOf("css.types")];
const KEYWORDS = ["global_keywords", "calc-keyword", "color.system-color"];

/**
 * @param {string} name
 * @param {CssNode[]} words
 */
function functionFeatures(name, words) {
  const spellings = TYPES.flatMap((type) => [`${type}.${name}`, `${type}.${name}-function`]);
  const keywords = words.map((word) => word.type === "Identifier" && word.name);
  if (keywords[0] === "from") spellings.push(`css.types.color.${name}.relative_syntax`);
  if (keywords.includes("in"))
    spellings.push(`css.types.gradient.${name}.interpolation_color_space`);
  return spellings;
}

/**
 * @param {CssNode} node
 * @param {string} owner The property or descriptor whose value it is in.
 * @returns {string[]}
 */
function valueFeatures(node, owner) {
  switch (node.type) {
    case "Identifier": {
      const name = node.name.toLowerCase();
      return [`${owner}.${name}`, ...KEYWORDS.map((type) => `css.types.${type}.${name}`)];
    }
    case "Function":
      return [`${owner}.${node.name}_function`, ...functionFeatures(node.name, [...node.children])];
    case "Dimension":
      return [`css.types.length.${node.unit.replace(/^cq.*/, "container_query_length_units")}`];
    case "Value":
      if (node.children.size < 2) return [];
      return [`${owner}.multi-keyword_values`, `${owner}.includes_color-and-style`];
    case "Operator":
      return node.value === "/" ? [`${owner}.alt_text`] : [];
    default:
      return [];
  }
}

/**
 * @param {Declaration} declaration
 * @param {string} [kind] Where MDN lists such declarations.
 */
function tooNewIn({ property, value }, kind = "css.properties") {
  const owner = `${kind}.${property}`;
  const inValue = findAll(value, () => true).flatMap((node) => valueFeatures(node, owner));
  return [owner, ...inValue].filter(isTooNew);
}

/**
 * @param {Declaration} declaration
 * @param {Block | null} block
 * @param {Atrule | null} atRule
 */
function withoutFallback(declaration, block, atRule) {
  const { property, value } = declaration;
  // A prefixed property only ever adds to the plain one.
  if (/^-\w/.test(property)) return [];
  const siblings = [...(block?.children ?? [])].filter((node) => node.type === "Declaration");
  // These are accepted unread, so they override the earlier declaration even where they fail.
  const isUnread =
    property.startsWith("--") ||
    find(value, (node) => node.type === "Function" && node.name === "var");
  const hasEarlier = siblings
    .slice(0, siblings.indexOf(declaration))
    .some((earlier) => earlier.property === property && !tooNewIn(earlier).length);
  if (hasEarlier && !isUnread) return [];
  const prefixes = ["-webkit-", "-moz-"].filter((prefix) =>
    siblings.some((twin) => twin.property === prefix + property),
  );
  const kind = atRule?.name === "font-face" ? "css.at-rules.font-face" : undefined;
  return tooNewIn(declaration, kind).filter((feature) => lacking(feature, prefixes).length);
}

/**
 * @param {CssNode} node Anything but a declaration.
 * @param {boolean} isInRule
 * @returns {string[]}
 */
function structureFeatures(node, isInRule) {
  const nesting = isInRule ? ["css.selectors.nesting"] : [];
  switch (node.type) {
    case "Rule":
      return nesting;
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...nesting];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return node.name.startsWith("-") ? [] : [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Feature":
      return [`css.at-rules.media.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Condition":
      return node.children.some((word) => word.type === "Identifier" && word.name === "or")
        ? [`css.at-rules.${node.kind}.or_syntax`]
        : [];
    default:
      return [];
  }
}

/**
 * What an `@supports` makes sure of.
 * @param {CssNode} condition
 */
function testedBy(condition) {
  const nodes = findAll(condition, () => true);
  if (nodes.some((node) => node.type === "Identifier" && node.name === "not")) return [];
  return nodes.flatMap((node) =>
    node.type === "Declaration" ? tooNewIn(node) : structureFeatures(node, false),
  );
}

/**
 * @param {string} text
 * @returns {Use[]}
 */
export function tooNewInCss(text) {
  /** @type {Use[]} */
  const uses = [];
  const sheet = parse(text, {
    positions: true,
    parseCustomProperty: true,
    // Biome has refused what isn't CSS. What is left is a nested rule with no "&".
    onParseError: ({ line }) => uses.push({ feature: "css.selectors.nesting", line }),
  });
  const guards = findAll(sheet, (node) => node.type === "Atrule" && node.name === "supports");
  walk(sheet, function (node) {
    const tested = /** @type {Atrule[]} */ (guards)
      .filter((guard) => find(guard, (inner) => inner === node))
      .flatMap(({ prelude }) => (prelude ? testedBy(prelude) : []));
    if (node.type === "AtrulePrelude" && this.atrule?.name === "supports") return walk.skip;
    const features =
      node.type === "Declaration"
        ? withoutFallback(node, this.block, this.atrule)
        : structureFeatures(node, Boolean(this.rule)).filter(isTooNew);
    for (const feature of features.filter((feature) => !tested.includes(feature))) {
      uses.push({ feature, line: node.loc?.start.line ?? 0 });
    }
  });
  return uses;
}
