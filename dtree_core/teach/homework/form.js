// Keeps what is typed, lays out the student's own tree, and saves the answers. It marks nothing.
const sheet = JSON.parse(document.getElementById("dtree-sheet").textContent);
const { words } = sheet;
const form = document.querySelector("form");
const notice = form.querySelector("[role=status]");
const store = `dtree-sheet-${sheet.stamp.sheet}`;
const MOST_DEPTH = 12;
const typed = {};

function recall() {
  try {
    Object.assign(typed, JSON.parse(localStorage.getItem(store)));
  } catch {
    notice.textContent = words.unkept;
  }
}

function keep(name, value) {
  recall(); // another tab may have the same sheet open
  typed[name] = value;
  try {
    localStorage.setItem(store, JSON.stringify(typed));
    notice.textContent = "";
  } catch {
    notice.textContent = words.unkept;
  }
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const filled = (words, text) => words.replace(/\{\w+\}/, () => text);
const box = (name, title) => element("label", {}, `${title} `, element("input", { name }));
const columnAt = (place) => sheet.columns.find(({ name }) => typed[place] === `test:${name}`);
const groupAt = (place, column) =>
  column.values.filter((_, code) => (typed[`${place}/group`] ?? "").split(",").includes(`${code}`));

// A node's fields are named after the way to it, so a choice that is taken back loses no work.
const testAt = (place, column) => `${place}.${sheet.columns.indexOf(column)}`;

function node(place, title) {
  const leaves = sheet.classes.map((name) => new Option(filled(words.leaf, name), `leaf:${name}`));
  const menu = element(
    "select",
    { name: place },
    new Option("", ""),
    ...sheet.columns.map(({ name }) => new Option(filled(words.test, name), `test:${name}`)),
    ...(leaves.length ? leaves : [new Option(words.numberLeaf, "leaf:")]),
  );
  const line = element("div", { className: "node" }, element("label", {}, title, " ", menu));
  const column = columnAt(place);
  if (typed[place] === "leaf:") line.append(box(`${place}/prediction`, words.prediction));
  if (column?.way === "cut") line.append(box(`${testAt(place, column)}/cut`, words.cut));
  else if (column && column.way !== "multiway") line.append(group(testAt(place, column), column));
  return line;
}

function group(test, column) {
  const type = column.way === "subset" ? "checkbox" : "radio";
  const ticks = column.values.map((text, value) =>
    element("label", {}, element("input", { type, name: `${test}/group`, value }), text),
  );
  return element("span", { className: "group" }, words.group, ...ticks);
}

function conditions(test, column) {
  if (column.way === "multiway") return column.values.map((value) => `= ${value}`);
  if (column.way === "cut") return ["≤", ">"].map((sign) => `${sign} ${typed[`${test}/cut`] || "…"}`);
  const first = groupAt(test, column);
  if (first.length > 1) return ["∈", "∉"].map((sign) => `${sign} {${first.join(", ")}}`);
  return ["=", "≠"].map((sign) => `${sign} ${first[0] ?? "…"}`);
}

function branches(place, depth) {
  const column = columnAt(place);
  if (!column || depth > MOST_DEPTH) return "";
  const test = testAt(place, column);
  const items = conditions(test, column).map((condition, branch) => {
    const below = `${test}-${branch}`;
    const title = element("span", { id: `to-${below}` }, `${column.name} ${condition}`);
    return element("li", {}, node(below, title), branches(below, depth + 1));
  });
  return element("ul", {}, ...items);
}

const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const fields = () => [...form.querySelectorAll("[name]")];

function draw() {
  const { name, value } = document.activeElement;
  const waiting = typed.tree ? "" : element("p", { className: "dt-note" }, words.waiting);
  document.getElementById("root").replaceChildren(node("tree", words.root));
  document.getElementById("branches").replaceChildren(branches("tree", 1), waiting);
  for (const field of fields()) {
    const text = typed[field.name] ?? "";
    if (isTick(field)) field.checked = text.split(",").includes(field.value);
    else field.value = text;
    if (field.type === "text") field.maxLength = 60;
    if (field.name === name && (!isTick(field) || field.value === value)) field.focus();
  }
}

// Typing a threshold changes only the words on its branches, so the box keeps its cursor.
function retitle() {
  for (const fresh of element("div", {}, branches("tree", 1)).querySelectorAll("[id]")) {
    document.getElementById(fresh.id)?.replaceChildren(fresh.textContent);
  }
}

form.addEventListener("input", ({ target }) => {
  const ticked = fields().filter((field) => field.name === target.name && field.checked);
  keep(target.name, isTick(target) ? ticked.map((field) => field.value).join() : target.value);
  (target.type === "text" ? retitle : draw)();
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("storage", () => (recall(), draw()));

document.getElementById("save").addEventListener("click", () => {
  const answers = Object.fromEntries(fields().map(({ name }) => [name, typed[name] ?? ""]));
  const text = JSON.stringify({ ...sheet.stamp, saved: new Date().toISOString(), answers }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: sheet.file }).click();
  notice.textContent = filled(words.saved, Object.values(answers).filter((x) => !x.trim()).length);
});

recall();
draw();
