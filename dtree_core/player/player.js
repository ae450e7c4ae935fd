// Shows the frames of a deck. Every picture, sentence and number in them was made in Python.

const SCALES = [1, 0.92, 0.85, 0.78, 0.72, 0.66, 0.58, 0.5];
const MOST_PAGES = 200;
const SWIPE = 60; // pixels

class Player {
  constructor(screen, deck) {
    Object.assign(this, { screen, deck, revision: 0, unfolded: false });
    this.part = (selector) => screen.querySelector(selector);
    const newViewer = () => document.querySelector("template").content.firstElementChild.cloneNode(true);
    this.viewers = deck.trees.map(({ name }) => {
      const [pane, root] = [document.createElement("div"), newViewer()];
      pane.append(labelled("h2", name), root);
      this.part(".trees").append(pane);
      return new Viewer(root);
    });
    screen.classList.toggle("pair", this.viewers.length > 1);

    // One bar steps all the trees. To its controls, the player is a viewer.
    const [bar, { words }] = [newViewer().querySelector(".steps"), deck.trees[0]];
    this.part(".bar").append(bar);
    bar.hidden = false;
    bar.querySelector("span").textContent = words.next;
    for (const control of bar.querySelectorAll("[name]")) control.title = control.ariaLabel = words[control.name];
    this.controls = new Controls(bar, this);

    this.part("#ask").hidden = !deck.frames.some((frame) => frame.question);
    this.part("#ask").onclick = () => this.ask(!this.asking);
    this.part("#present").onclick = () => this.present(!this.presenting);
    this.part("#print-one").onclick = () => this.print([this.place]);
    this.part("#print-all").onclick = () => this.print(null);
    this.part("select").onchange = () => this.showCandidate();
    this.listenForSwipes(this.part(".sheet"));
    addEventListener("hashchange", () => this.open());
    addEventListener("resize", () => {
      if (this.rows) this.fitRows(this.part(".rows"), 0.8);
      this.fit(screen, this.presenting);
    });
    addEventListener("beforeprint", () => this.layOutPages());
    addEventListener("afterprint", () => document.getElementById("paper").replaceChildren());
    this.open();
  }

  // The address may say where to start: #step=4&ask=1&present=1
  open() {
    const { count, start, opensWhole } = this.deck;
    const asked = new URLSearchParams(location.hash.slice(1));
    const frame = Math.min(parseInt(asked.get("step")), count - 1);
    this.presenting = asked.has("present");
    this.number(asked.has("ask"));
    this.isUntouched = !(frame >= 0);
    if (frame >= 0) this.show(this.placeOf(frame, this.asking && !asked.has("answer")));
    else if (this.asking) this.show(this.places[0]);
    else this.show({ ...this.placeOf(start), reach: opensWhole ? count - 1 : start });
  }

  // A place is a frame, or its question. `step` is its number on the bar.
  number(asking) {
    this.asking = asking;
    this.places = this.deck.frames.slice(0, this.deck.count).flatMap(({ question }, frame) =>
      [...(asking && question ? [true] : []), false].map((isQuestion) => ({ frame, isQuestion })));
    this.places.forEach((place, step) => (place.step = step));
    this.data = { stepper: { count: this.places.length } };
  }

  placeOf(frame, wantsQuestion = false) {
    return this.places.find((place) => place.frame === frame && (wantsQuestion || !place.isQuestion));
  }

  get step() {
    return this.place.step;
  }

  go(step) {
    this.move(this.places[Math.max(0, Math.min(step, this.places.length - 1))]);
  }

  currentNode() {
    const end = this.viewers[0].currentNode()?.steps[1];
    return end && { steps: [this.step, this.placeOf(end, true)?.step ?? Infinity] };
  }

  ask(on) {
    const { frame, step } = this.place;
    const nearest = frame < this.deck.count ? frame : this.places[step].frame;
    this.number(on);
    this.move(on && this.isUntouched ? this.places[0] : this.placeOf(nearest, on));
  }

  present(on) {
    this.presenting = on;
    if (on && self !== top) document.documentElement.requestFullscreen?.().catch(() => {});
    if (!on && document.fullscreenElement) document.exitFullscreen();
    this.show(this.place);
    this.remember();
  }

  hear(side, { step, reach, node, unfolded }) {
    this.unfolded = unfolded;
    this.controls.play(false);
    const clicked = this.deck.clicks[side][node];
    if (step !== null) {
      const isNew = step > (this.place.reach ?? this.place.frame);
      const place = this.placeOf(step, isNew);
      this.move(place.isQuestion ? place : { ...place, reach });
    } else if (clicked !== undefined) {
      this.move(this.placeOf(clicked) ?? { frame: clicked, step: this.step });
    } else {
      this.show(this.place);
      this.part(".missing").hidden = node === null;
    }
  }

  move(place) {
    this.isUntouched = false;
    this.show(place);
    this.part(".sheet").scrollTop = 0;
    this.remember();
  }

  remember() {
    const { frame, isQuestion } = this.places[this.step];
    const flags = { ask: this.asking, answer: this.asking && !isQuestion, present: this.presenting };
    const parts = Object.keys(flags).filter((name) => flags[name]).map((name) => `${name}=1`);
    if (!this.isUntouched) parts.unshift(`step=${frame}`);
    try {
      history.replaceState(null, "", `#${parts.join("&")}`);
    } catch {} // a notebook's frame has no address of its own
  }

  text(numbers = []) {
    return numbers.map((number) => this.deck.pieces[number]).join(""); // escaped by the blocks
  }

  show(place) {
    const whole = this.deck.frames[place.frame];
    const frame = place.isQuestion ? whole.question : whole;
    Object.assign(this, { place, frame });
    this.screen.classList.toggle("presenting", this.presenting);
    this.part("#ask").ariaPressed = this.asking;
    this.part("#present").ariaPressed = this.presenting;
    this.part(".missing").hidden = true;
    this.part(".lead").innerHTML = this.text(frame.lead);
    this.part(".body").innerHTML = this.text((this.presenting && frame.slide) || frame.body);
    this.part(".aside").innerHTML = this.text(frame.aside);
    this.part(".candidates").hidden = !frame.candidates;
    if (frame.candidates) {
      this.part("select").replaceChildren(...frame.candidates.map(([title]) => new Option(title)));
      this.part("select").selectedIndex = frame.chosen;
      this.showCandidate();
    }
    this.showRows(this.deck.pieces[whole.rows], frame.topic);
    const reach = place.reach ?? place.frame - (frame.holdsTreeBack ? 0.5 : 0);
    whole.views.forEach((number, side) => this.showTree(side, this.deck.pieces[number], reach));
    this.controls.show(place.step, this.places.length);
    this.fit(this.screen, this.presenting);
  }

  showCandidate() {
    const [, working] = this.frame.candidates[this.part("select").selectedIndex];
    this.part(".candidates .dt-doc").innerHTML = this.text(working);
  }

  showTree(side, view, reach) {
    const { pieces, count, opensWhole, trees } = this.deck;
    const { svg, nodes } = (this.unfolded && view.wider) || view;
    const entries = pieces[nodes].map((number) => pieces[number]);
    const unasked = ({ marks: { unmeasured, ...marks }, ...node }) => ({ ...node, marks });
    const stepper = { count, step: this.place.frame, reach, keepsReach: opensWhole, revision: ++this.revision };
    const viewer = this.viewers[side];
    const data = {
      ...trees[side],
      svg: pieces[svg],
      nodes: opensWhole && !this.asking ? entries.map(unasked) : entries,
      selected: view.selected,
      stepper,
      unfolded: this.unfolded,
      caption: opensWhole && reach < count - 1 ? "" : view.caption, // it would give the ending away
      height: "",
    };
    viewer.update(data, (_name, event) => this.hear(side, event));
    viewer.part("[name=unfold]").hidden = !view.wider;
  }

  showRows(rows, topic) {
    const table = this.part(".table");
    table.hidden = !rows;
    if (!rows) return;
    if (rows !== this.rows) {
      table.innerHTML = (this.rows = rows).html;
      table.style.setProperty("--lines", rows.n_lines <= 11 ? rows.n_lines : 6);
      this.fitRows(table.firstChild, 0.8);
    }
    for (const head of table.querySelectorAll("th")) {
      const isTopic = head.textContent === topic;
      if (!isTopic && !head.matches(".topic")) continue;
      for (const row of head.closest("table").rows) row.cells[head.cellIndex].classList.toggle("topic", isTopic);
      const hidden = isTopic && head.getBoundingClientRect().right - head.parentNode.lastChild.getBoundingClientRect().left;
      if (hidden > 1) head.closest(".rows").scrollLeft += hidden;
    }
  }

  // A table that nearly fits is made to. Otherwise its halves go one under the other.
  fitRows(rows, smallest) {
    Object.assign(rows.style, { zoom: "", flexWrap: "" });
    const share = rows.clientWidth / rows.scrollWidth;
    if (share < smallest) rows.style.flexWrap = "wrap";
    else if (share < 1) rows.style.zoom = 0.98 * share;
  }

  // Neither a clicker nor paper can scroll, so the arithmetic shrinks until its end is in view.
  fit(screen, mustFit) {
    const sheet = screen.querySelector(".sheet");
    const ends = () => [...sheet.querySelectorAll(".body, .aside")].map((part) => part.getBoundingClientRect().bottom);
    for (const scale of screen === this.screen ? SCALES.slice(0, -2) : SCALES) {
      sheet.style.setProperty("--scale", scale);
      if (!mustFit || Math.max(...ends()) + sheet.scrollTop <= sheet.getBoundingClientRect().bottom + 1) break;
    }
  }

  listenForSwipes(element) {
    let from;
    const inWideTable = ({ target }) => target.closest(".dt-grid")?.scrollWidth > target.closest(".dt-grid")?.clientWidth;
    element.addEventListener("touchstart", (event) => (from = event.touches.length === 1 && !inWideTable(event) && event.touches[0]), { passive: true });
    element.addEventListener("touchend", ({ changedTouches: [to] }) => {
      const [dx, dy] = from ? [to.clientX - from.clientX, to.clientY - from.clientY] : [0, 0];
      if (Math.abs(dx) > Math.max(SWIPE, 2 * Math.abs(dy))) this.controls.act(dx < 0 ? "next" : "back");
    });
  }

  print(places) {
    this.toPrint = places;
    this.part("#print").open = false;
    window.print();
  }

  // A page for each step; of very many, those from the present one on.
  layOutPages() {
    const [here, paper] = [this.place, document.getElementById("paper")];
    const first = this.places.length > MOST_PAGES ? here.step : 0;
    const pages = (this.toPrint ?? this.places.slice(first, first + MOST_PAGES)).map((place) => {
      this.show(place);
      const page = this.screen.cloneNode(true);
      for (const element of [page, ...page.querySelectorAll("[id]")]) element.removeAttribute("id");
      page.classList.remove("presenting");
      page.querySelector("header").append(this.part("output").textContent);
      page.querySelectorAll(".canvas > svg").forEach((svg, side) => {
        const { width, height } = this.viewers[side].camera;
        const room = Math.max(width, 480);
        svg.setAttribute("viewBox", `${(width - room) / 2} 0 ${room} ${height}`);
      });
      return page;
    });
    this.toPrint = null;
    this.show(here);
    paper.replaceChildren(...pages);
    for (const rows of paper.querySelectorAll(".rows")) this.fitRows(rows, 0.6);
    for (const page of pages) this.fit(page, true);
  }
}

// On a slide that is still hidden nothing can be measured, so the player waits until it is shown.
function start(screen, deck) {
  if (screen.offsetWidth) return new Player(screen, deck);
  addEventListener("resize", () => start(screen, deck), { once: true });
}

function inflated(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

async function load({ bulk, ...deck }) {
  start(document.getElementById("screen"), { ...deck, ...(typeof bulk === "string" ? await inflated(bulk) : bulk) });
}

load(JSON.parse(document.getElementById("deck").textContent));
