// The scripts are joined into one module. The glossary's elements are their only data.

const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const sentenceAt = (number) => byId(`s${number}`);
const numberOf = (sentence) => Number(sentence.id.slice(1));
const SENTENCE = "main [id^=s]";

/** Strings among the children become text, never markup. */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** A piece of the paper as the analysis has it, with its maths in LaTeX. */
function sourceOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.dataset?.latex) return node.dataset.latex;
  return [...node.childNodes].map(sourceOf).join(node.localName === "tr" ? " | " : "");
}
