// Building blocks of every page. Strings only ever become text nodes, so markup stays text.

export function h(tag, { data = {}, aria = {}, ...properties } = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.dataset, data);
  for (const [name, value] of Object.entries(aria)) element.setAttribute(`aria-${name}`, value);
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

export const card = (title, ...children) =>
  h("section", { className: "card" }, title && h("h2", {}, title), children);
export const row = (...children) => h("div", { className: "row" }, children);
export const note = (text) => h("p", { className: "note" }, text);
export const badge = (text, kind = "") => h("span", { className: `badge ${kind}` }, text);
export const loading = () => h("p", { className: "note loading" }, "Loading…");
export const field = (label, control) => {
  control.setAttribute("aria-label", label);
  return h("label", { className: "field" }, h("span", {}, label), control);
};
export const percent = (share) => (share == null ? "–" : (100 * share).toFixed(1));
export const when = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

// An option is a value, or a value and its label.
export function select(options) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return h("select", {}, pairs.map(([value, label]) => h("option", { value }, label)));
}

export function table(headers, rows, whenEmpty) {
  if (!rows.length) return h("p", { className: "empty" }, whenEmpty);
  const head = h("thead", {}, h("tr", {}, headers.map((text) => h("th", {}, text))));
  const body = rows.map((cells) => h("tr", {}, cells.map((cell, at) => h("td", { data: { label: headers[at] } }, cell))));
  return h("div", { className: "scroll", tabIndex: 0 }, h("table", {}, head, h("tbody", {}, body)));
}

export function announce(message, kind = "error") {
  const alert = document.getElementById("alert");
  Object.assign(alert, { textContent: message ?? "", className: kind, hidden: !message });
  alert.onclick = () => announce(null);
}

// Runs a user's action, shows the control as busy meanwhile, and reports a failure.
export async function attempt(action, control) {
  if (control?.ariaBusy === "true") return;
  announce(null);
  if (control) control.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    announce(error.message);
  } finally {
    if (control) control.ariaBusy = "false";
  }
}

export function button(label, action, className = "", aria = {}) {
  const element = h("button", { type: "button", className, aria }, label);
  element.onclick = () => attempt(action, element);
  return element;
}

export function fileButton(label, accept, action) {
  const input = h("input", { type: "file", accept, hidden: true, aria: { label } });
  const opener = h("button", { type: "button", onclick: () => input.click() }, label);
  input.onchange = async () => {
    if (input.files[0]) await attempt(() => action(input.files[0]), opener);
    input.value = "";
  };
  return [opener, input];
}
