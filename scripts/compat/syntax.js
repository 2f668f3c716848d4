// The JavaScript syntax, and the regular expressions, that are recent enough to matter.

/** @import {Node} from "typescript/ast" */
import { parseRegExpLiteral, visitRegExpAST } from "@eslint-community/regexpp";
import * as ts from "typescript/ast";

/** @param {string} literal Such as "/a+/g". */
function patternFeatures(literal) {
  /** @type {string[]} */
  const features = [];
  /** @param {string} name */
  const add = (name) => features.push(`javascript.regular_expressions.${name}`);
  const groups = new Set();
  visitRegExpAST(parseRegExpLiteral(literal), {
    onAssertionEnter: ({ kind }) => add(`${kind}_assertion`),
    onModifiersEnter: () => add("modifier"),
    onCapturingGroupEnter({ name }) {
      if (name && groups.has(name)) add("named_capturing_group.duplicate_named_capturing_groups");
      groups.add(name);
    },
    onFlagsEnter(flags) {
      const set = Object.entries(flags).filter(([, value]) => value === true);
      features.push(...set.map(([name]) => `javascript.builtins.RegExp.${name}`));
    },
  });
  return features;
}

/**
 * @param {Node} node
 * @returns {string[]}
 */
export function syntaxFeatures(node) {
  if (ts.isRegularExpressionLiteral(node)) return patternFeatures(node.text);
  if (ts.isNewExpression(node) && node.expression.getText() === "RegExp") {
    const [source, flags] = (node.arguments ?? []).map((part) =>
      ts.isStringLiteralLikeNode(part) ? part.text : "",
    );
    return patternFeatures(`/${new RegExp(source).source}/${flags ?? ""}`);
  }
  if (ts.isClassStaticBlockDeclaration(node))
    return ["javascript.classes.static.initialization_blocks"];
  if (ts.isImportAttributes(node)) return ["javascript.statements.import.import_attributes"];
  if (ts.isVariableDeclarationList(node) && node.flags & ts.NodeFlags.Using) {
    return ["javascript.statements.using"];
  }
  if (ts.isPropertyAccessExpression(node) && ts.isMetaProperty(node.expression)) {
    return [`javascript.operators.import_meta.${node.name.text}`];
  }
  return [];
}
