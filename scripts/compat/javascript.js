// The built-ins and Web APIs in scripts that are too new. TypeScript says what each name is.

/** @import {Node} from "typescript/ast" */
/** @import {Checker, Type} from "typescript/sync" */
/** @import {Use} from "./support.js" */
import { createRequire } from "node:module";
import * as ts from "typescript/ast";
import { API, TypeFlags } from "typescript/sync";
import { isKnown, isTooNew, partsOf } from "./support.js";
import { syntaxFeatures } from "./syntax.js";

// TypeScript's API needs this, which Debian 12's Node 18 lacks.
if (!("getBuiltinModule" in process)) {
  Object.assign(process, { getBuiltinModule: createRequire(import.meta.url) });
}

const BUILTINS = "javascript.builtins";
const FAMILIES = [BUILTINS, `${BUILTINS}.Intl`, "api"];
const LIBRARIES = ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.webworker.d.ts"];

/**
 * Where MDN may list one of TypeScript's interfaces.
 * @param {string} name
 */
function homesOf(name) {
  const plain = name
    .replace(/^Readonly|Constructor$|(?<=^Iterator)Object$/g, "")
    .replace(/^(Big)?(Int|Uint|Float)\d+\w*Array$/, "TypedArray");
  return FAMILIES.flatMap((family) => [`${family}.${name}`, `${family}.${plain}`]);
}

/**
 * A type's name, then its ancestors'.
 * @param {Type} type
 * @returns {string[]}
 */
function lineage(type) {
  if (type.isUnionType() || type.isIntersectionType()) return type.getTypes().flatMap(lineage);
  if (type.isTupleType()) return ["Array"];
  const apparent = type.getApparentType();
  const declared = apparent.isTypeReference() ? apparent.getTarget() : apparent;
  const symbol = declared.getSymbol();
  const own = symbol?.declarations.some(isBuiltIn) ? [symbol.name] : [];
  return [...own, ...(declared.getBaseTypes() ?? []).flatMap(lineage)];
}

/** @param {{path: string}} declaration */
const isBuiltIn = ({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path);

/**
 * @param {string[]} homes
 * @param {string} name
 */
function memberIn(homes, name) {
  const spellings = [name, `${name}_static`, name.replace(/^on(.+)/, "$1_event")];
  return homes
    .flatMap((home) => spellings.map((spelling) => `${home}.${spelling}`))
    .filter(isKnown);
}

/**
 * @param {Checker} checker
 * @param {Node} owner
 * @param {string} name
 */
function member(checker, owner, name) {
  const names = lineage(checker.getTypeAtLocation(owner));
  // The type of a Web API's class has no name.
  if (names.includes("__type")) names.push(owner.getText());
  const homes = names.flatMap(homesOf);
  return memberIn(names.includes("Window") ? [...homes, ...FAMILIES] : homes, name).slice(0, 1);
}

/**
 * A method of something untyped counts if every method of that name is too new.
 * @param {string} name
 */
function anyMember(name) {
  const features = memberIn(FAMILIES.flatMap(partsOf), name);
  return features.every(isTooNew) ? features.slice(0, 1) : [];
}

/**
 * The feature that an expression names.
 * @param {Checker} checker
 * @param {Node} node
 * @returns {string[]}
 */
function named(checker, node) {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(node)) {
    const isCalled = ts.isCallExpression(parent) && parent.expression === node;
    return isCalled && checker.getTypeAtLocation(node.expression).flags & TypeFlags.Any
      ? anyMember(node.name.text)
      : member(checker, node.expression, node.name.text);
  }
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent)) {
    return member(checker, parent, (node.propertyName ?? node.name)?.getText() ?? "");
  }
  if (!ts.isIdentifier(node) || ("name" in parent && parent.name === node)) return [];
  const global = memberIn([BUILTINS, "api", "api.Window"], node.text).slice(0, 1);
  const symbol = global.length ? checker.getSymbolAtLocation(node) : undefined;
  // A member's name in a pattern resolves to the library too, but has an interface for a parent.
  return symbol?.declarations.some(isBuiltIn) && !symbol.getParent() ? global : [];
}

/**
 * The event that a call listens for, its options, and the constructor that it runs.
 * @param {Checker} checker
 * @param {ts.CallExpression | ts.NewExpression} call
 */
function called(checker, { expression, arguments: given }) {
  const [callee = ""] = named(checker, expression);
  const [first] = given ?? [];
  if (callee.endsWith(".addEventListener") || expression.getText() === "addEventListener") {
    const event = first && ts.isStringLiteral(first) ? `on${first.text}` : "";
    return ts.isPropertyAccessExpression(expression)
      ? member(checker, expression.expression, event)
      : memberIn(["api.Window"], event);
  }
  const options = (given ?? [])
    .flatMap((argument) => (ts.isObjectLiteralExpression(argument) ? [...argument.properties] : []))
    .map((option) => option.getText().split(":")[0]);
  return [callee, `${callee}.${callee.split(".").at(-1)}`].flatMap((runs) => [
    runs,
    ...options.map((option) => `${runs}.options_${option}_parameter`),
    ...options.map((option) => `${runs}.options_parameter.${option}`),
  ]);
}

/**
 * @param {string[]} paths
 * @returns {Map<string, Use[]>} By path.
 */
export function tooNewInScripts(paths) {
  const api = new API();
  try {
    const compilerOptions = { allowJs: true, checkJs: true, lib: LIBRARIES, types: [] };
    const snapshot = api.createSnapshot({
      createPrograms: [{ rootFiles: paths, compilerOptions }],
    });
    const [{ program, checker }] = snapshot.getProjects();
    return new Map(paths.map((path) => [path, tooNewIn(checker, program.getSourceFile(path))]));
  } finally {
    api.close();
  }
}

/**
 * @param {Checker} checker
 * @param {ts.SourceFile | undefined} file
 */
function tooNewIn(checker, file) {
  if (!file) throw new Error("TypeScript left out a script.");
  /** @type {Use[]} */
  const uses = [];
  /** @param {Node} node */
  const visit = (node) => {
    const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
    const features = isCall ? called(checker, node) : named(checker, node);
    for (const feature of [...features, ...syntaxFeatures(node)].filter(isTooNew)) {
      uses.push({ feature, line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1 });
    }
    node.forEachChild(visit);
  };
  file.forEachChild(visit);
  return uses;
}
