// This device's requests, kept in IndexedDB in the order that they were made.
// docs/formats.md describes an item. Stored items outlive this code: never change their meaning.
import { database, demo, earlier } from "./device.js";

export const VERSION = 1;
const WEEK = 7 * 24 * 3600 * 1000;

const listeners = [];
const otherTabs = new BroadcastChannel(`rollbook-${database}`);
const announce = () => listeners.forEach((listener) => listener());
otherTabs.onmessage = announce;

export const onChange = (listener) => listeners.push(listener);

export const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect(id) {
  const request = indexedDB.open(`rollbook-${id}`, 1);
  request.onupgradeneeded = () => {
    const items = request.result.createObjectStore("items", { keyPath: "n", autoIncrement: true });
    for (const name of ["state", "topic", "makes"]) items.createIndex(name, name);
    request.result.createObjectStore("memory");
  };
  return settled(request);
}

const connections = {};
async function begin(mode, id) {
  const start = async () =>
    (await (connections[id] ??= connect(id))).transaction(["items", "memory"], mode, { durability: "strict" });
  // A phone may close the connection while it sleeps.
  return start().catch(() => ((connections[id] = null), start()));
}

// `work(items, memory)` may await only IndexedDB, since anything else ends the transaction.
async function transact(mode, work, id = database) {
  const transaction = await begin(mode, id);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = (async () => work(...["items", "memory"].map((name) => transaction.objectStore(name))))();
  working.catch(() => transaction.abort());
  return (await Promise.all([working, ended]))[0];
}

export const read = (work) => transact("readonly", work);

// One result for each database that this device has left. The demo is never shown real entries.
export const readEarlier = (work) => Promise.all((demo ? [] : earlier).map((id) => transact("readonly", work, id)));

export async function write(work) {
  const result = await transact("readwrite", work);
  otherTabs.postMessage(null);
  announce();
  return result;
}

export const recall = (name) => read((_, memory) => settled(memory.get(name)));
export const itemsThatAre = (state) => read((items) => settled(items.index("state").getAll(state)));

// Queues the requests and stores the pad's own notes together: both happen, or neither.
export const add = (requests, remembered = {}) =>
  write((items, memory) => {
    for (const request of requests) {
      items.add({ needs: [], ...request, v: VERSION, state: "waiting", madeAt: Date.now() });
    }
    for (const [name, value] of Object.entries(remembered)) memory.put(value, name);
  });

export const remember = (remembered) => add([], remembered);

export async function moveAll(items, from, to) {
  for (const item of await settled(items.index("state").getAll(from))) items.put({ ...item, state: to });
}

// Sent items are kept for a week, to be sent again after a restore.
export const forgetOldItems = () =>
  transact("readwrite", async (items, memory) => {
    const inUse = new Set((await settled(memory.getAll())).map((note) => note?.topic));
    for (const item of await settled(items.getAll())) {
      const old = item.endedAt < Date.now() - WEEK && !inUse.has(item.topic);
      if (old && ["saved", "dismissed"].includes(item.state)) items.delete(item.n);
    }
  });
