// Which database this browser records for. A pad holds no data, so it has to remember.
const page = document.body.dataset;
// Behind a proxy, two Rollbooks may share one origin.
const KEY = `rollbook-database${page.root}`;
const stored = () => ({ earlier: [], ...JSON.parse(localStorage.getItem(KEY)) });
const store = (state) => localStorage.setItem(KEY, JSON.stringify(state));

// `earlier` lists the real databases that it has left, so that their queues stay in view.
function moveTo({ database, demo }, from) {
  const left = new Set(stored().earlier);
  if (from.database && !from.demo) left.add(from.database);
  left.delete(database);
  store({ database, demo, earlier: [...left] });
}

if (page.database && page.database !== stored().database) {
  moveTo({ database: page.database, demo: "demo" in page }, stored());
}

export const { database, demo, earlier } = stored();

// These open the page anew. A reload would ask the server, which may be away.
export function switchDatabase(to, address = location.pathname) {
  moveTo(to, { database, demo });
  location.replace(address);
}

export function forgetEarlierDatabases() {
  store({ ...stored(), earlier: stored().earlier.filter((id) => !earlier.includes(id)) });
  location.replace(location.pathname);
}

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
