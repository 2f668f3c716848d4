// The elements and attributes in a Jinja template that are too new.

/** @import {Use} from "./support.js" */
import { Parser } from "htmlparser2";
import { isKnown, isTooNew } from "./support.js";

const JINJA = /\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}/gs;

/**
 * @param {string} element
 * @param {string} name
 * @param {string} value
 */
function attributeFeatures(element, name, value) {
  const own = `${element}.${name}`;
  const attribute = isKnown(own) ? own : `html.global_attributes.${name}`;
  return [
    attribute,
    ...value.split(" ").flatMap((word) => [`${attribute}.${word}`, `${own}_${word}`]),
  ];
}

/**
 * @param {string} template
 * @returns {Use[]}
 */
export function tooNewInHtml(template) {
  const html = template.replace(JINJA, (code) => code.replace(/./g, " "));
  /** @type {Use[]} */
  const uses = [];
  const parser = new Parser({
    onopentag(tag, attributes) {
      const element = `html.elements.${tag}`;
      const line = html.slice(0, parser.startIndex).split("\n").length;
      const features = Object.entries(attributes).flatMap(([name, value]) =>
        attributeFeatures(element, name, value),
      );
      for (const feature of [element, ...features].filter(isTooNew)) uses.push({ feature, line });
    },
  });
  parser.end(html);
  return uses;
}
