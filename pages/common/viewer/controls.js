// The step controls: buttons, scrubber, arrow keys and a presenter's clicker.

const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", Home: "start", End: "end" };
const SECONDS_PER_STEP = 1.6;

class Controls {
  constructor(bar, viewer) {
    Object.assign(this, { bar, viewer, scrubber: bar.querySelector("input") });
    const actions = {
      start: () => viewer.go(0),
      back: () => viewer.go(viewer.step - 1),
      next: () => viewer.go(viewer.step + 1),
      skip: () => viewer.go(viewer.currentNode()?.steps[1] ?? viewer.step + 1),
      end: () => viewer.go(Infinity),
    };
    this.act = (name) => (this.play(false), actions[name]());
    for (const name in actions) this.button(name).onclick = () => this.act(name);
    this.button("play").onclick = () => this.play(!this.timer);
    this.scrubber.oninput = () => (this.play(false), viewer.go(this.scrubber.valueAsNumber));
    this.listener = (event) => this.press(event);
    document.addEventListener("keydown", this.listener, true);
  }

  button(name) {
    return this.bar.querySelector(`[name=${name}]`);
  }

  // Arrows belong to whichever field has the focus. A clicker works unless a menu is open.
  press(event) {
    const action = KEYS[event.key];
    if (!action || this.bar.hidden || !this.bar.offsetParent || event.altKey || event.ctrlKey || event.metaKey) return;
    const busy = event.key.startsWith("Page")
      ? "textarea, [role=combobox][aria-expanded=true], [role=listbox], [role=dialog]"
      : "input, textarea, canvas, [role=slider], [role=tab], [role=radio], [role=listbox], [role=menu], [role=dialog]";
    if (event.target.closest?.(busy)) return;
    event.preventDefault();
    event.stopPropagation();
    this.act(event.shiftKey && action === "next" ? "skip" : action);
  }

  play(on) {
    const { viewer } = this;
    const atEnd = () => viewer.step >= viewer.data.stepper.count - 1;
    clearInterval(this.timer);
    if (on) viewer.go(atEnd() ? 0 : viewer.step + 1);
    this.timer = on && setInterval(() => (atEnd() ? this.play(false) : viewer.go(viewer.step + 1)), 1000 * SECONDS_PER_STEP);
    this.button("play").setAttribute("aria-pressed", on);
  }

  show(step, count) {
    this.scrubber.max = count - 1;
    this.scrubber.value = step;
    this.scrubber.style.setProperty("--done", `${(100 * step) / Math.max(count - 1, 1)}%`);
    this.bar.querySelector("output").textContent = `${step + 1} / ${count}`;
    for (const name of ["start", "back"]) this.button(name).setAttribute("aria-disabled", step === 0);
    for (const name of ["next", "skip", "end"]) this.button(name).setAttribute("aria-disabled", step === count - 1);
  }

  close() {
    clearInterval(this.timer);
    document.removeEventListener("keydown", this.listener, true);
  }
}
