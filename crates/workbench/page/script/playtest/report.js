/** @import { ReportNode } from "../types.js" */
import { make } from "../dom.js";

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";

/** @param {ReportNode[]} nodes */
export function report(nodes) {
  return make("div", { className: "report" }, ...nodes.map((node) => built(node, HTML)));
}

/**
 * @param {ReportNode} node
 * @param {string} around The namespace of its parent.
 * @returns {Element | string}
 */
function built(node, around) {
  if (typeof node === "string") return node;
  const [tag, attributes, children] = node;
  const namespace = tag === "svg" ? SVG : around;
  const element = document.createElementNS(namespace, tag);
  for (const [name, value] of attributes) element.setAttribute(name, value);
  element.append(...children.map((child) => built(child, namespace)));
  return element;
}
