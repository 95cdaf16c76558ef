// Calls to the service. The key is kept for this tab only.

import { button, fill, h } from "./dom.js";

export const session = { scope: null, key: false };

export function setKey(key) {
  if (key) sessionStorage.setItem("key", key);
  else sessionStorage.removeItem("key");
}

export async function request(method, path, body) {
  const key = sessionStorage.getItem("key");
  const headers = key ? { authorization: `Bearer ${key}` } : {};
  if (body && !(body instanceof FormData)) {
    headers["content-type"] = "application/json";
    body = JSON.stringify(body);
  }
  const reply = await fetch(path, { method, headers, body }).catch(() => {
    throw new Error("The service does not answer.");
  });
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({ detail: reply.statusText }));
  throw Object.assign(new Error(problem.detail), { status: reply.status });
}

export const get = async (path) => (await request("GET", path)).json();
export const send = async (method, path, body) => (await request(method, path, body)).json();
export const items = async (path) => (await get(`${path}?limit=500`)).items;

export function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.append(name, value);
  return data;
}

// A link cannot carry the key, so files are fetched and then handed to the browser.
export const blobUrl = async (path) => URL.createObjectURL(await (await request("GET", path)).blob());
export const download = (label, path, name) =>
  button(label, async () => h("a", { href: await blobUrl(path), download: name }).click(), "quiet");

// A list that grows by a page on request.
export async function paged(path, draw) {
  const box = h("div");
  const show = async (shown, after) => {
    const page = await get(after ? `${path}?after=${after}` : path);
    const all = [...shown, ...page.items];
    fill(box, draw(all), page.next && button("Show more", () => show(all, page.next), "quiet"));
  };
  await show([]);
  return box;
}

export async function modelChoices() {
  if (session.scope !== "admin") return ["default"];
  const [aliases, models] = await Promise.all([items("/aliases"), items("/models")]);
  const others = aliases.map((alias) => alias.name).filter((name) => name !== "default");
  return ["default", ...others, ...models.map((model) => model.version)];
}

// The methods, engines and taggers that this service has.
export const capabilities = () => get("/capabilities");
export const names = (choices) => choices.map((choice) => choice.name);
