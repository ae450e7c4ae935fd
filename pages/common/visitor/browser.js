const ITEM = "dtree"; // in localStorage: { stay, notes }
const YEAR = 365 * 24 * 3600;

function setCookie(name, value) {
  document.cookie = `${name}=${value}; path=/; samesite=lax; max-age=${value ? YEAR : 0}`;
}

function storedCopy() {
  try {
    return JSON.parse(localStorage.getItem(ITEM)) ?? {};
  } catch {
    return {};
  }
}

function store({ stay, notes, cookies }) {
  if (notes) localStorage.setItem(ITEM, JSON.stringify({ stay, notes }));
  else localStorage.removeItem(ITEM);
  setCookie(cookies.stay, notes && stay);
}

function startAfresh() {
  document.body.hidden = true;
  location.replace(location.pathname); // the rest of the address may quote the visitor's table
}

function forget({ cookies }, tab) {
  Object.values(cookies).forEach((name) => setCookie(name, ""));
  try {
    localStorage.removeItem(ITEM);
  } finally {
    tab.others.postMessage("forget");
    startAfresh();
  }
}

// After a locked phone or a restart the session is a new one, which would miss the first click.
function redrawOnReconnecting(tab) {
  const app = document.querySelector('[data-testid="stApp"]');
  new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") tab.send("catchUp", String(Math.random()));
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

// What lasts as long as the tab, whichever page it shows.
function openTab() {
  const tab = { others: new BroadcastChannel(ITEM) };
  tab.others.onmessage = startAfresh;
  tab.releaseDownloads = holdDownloads((token) => tab.send("catchUp", token));
  tab.nameChartButton = offerChartPictures();
  redrawOnReconnecting(tab);
  return tab;
}

// Streamlit calls this again whenever the data changes.
export default function ({ data, setTriggerValue }) {
  const tab = (window.dtreeTab ??= openTab());
  tab.send = setTriggerValue;
  if (document.body.hidden) return;
  if (data.forget) return forget(data, tab);

  const copy = storedCopy();
  if (data.ask || (copy.notes && copy.stay !== data.stay && !data.heard)) {
    return tab.send("copy", { notes: copy.notes });
  }
  tab.releaseDownloads(data.caughtUp);
  if (data.saveChart) tab.nameChartButton(data.saveChart);
  if (data.language !== tab.language) {
    tab.language = data.language;
    setCookie(data.cookies.language, data.language === "en" ? "" : data.language);
  }
  // A tab writes only what is news to it, so it never puts back what another has changed since.
  if (data.stay + data.notes === tab.written) return;
  tab.written = data.stay + data.notes;
  try {
    store(data);
  } catch {
    if (data.notes && !tab.isFull) tab.send("full", (tab.isFull = true));
  }
}
