// Which database this browser records for. A pad holds no data, so it has to remember.
const KEY = "rollbook-database";

export function rememberDatabase({ database, demo }) {
  localStorage.setItem(KEY, JSON.stringify({ database, demo }));
}

const page = document.body.dataset;
if (page.database) rememberDatabase({ database: page.database, demo: "demo" in page });

export const { database, demo } = JSON.parse(localStorage.getItem(KEY)) ?? {};

// randomUUID does not exist on plain HTTP.
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The local time with its offset, which toISOString would drop.
export function now() {
  const east = -Math.round(new Date().getTimezoneOffset());
  const local = new Date(Date.now() + east * 60000).toISOString().slice(0, -1);
  const offset = new Date(Math.abs(east) * 60000).toISOString().slice(11, 16);
  return `${local}${east < 0 ? "-" : "+"}${offset}`;
}
