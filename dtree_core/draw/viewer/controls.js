// The step controls: buttons, scrubber, arrow keys and a presenter's clicker.

const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", Home: "start", End: "end" };
const OPEN = "textarea, [role=combobox][aria-expanded=true], [role=listbox], [role=menu], [role=dialog]";
const FIELDS = "input:not([type=checkbox], [type=radio], [role=combobox]), canvas, [role=slider]";
const CHOICES = "[type=radio], [role=radio], [role=tab]";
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
    this.scrubber.oninput = () => {
      this.play(false);
      viewer.gesture = this.drag ??= Date.now(); // a drag, like a play, is one history entry
      viewer.go(this.scrubber.valueAsNumber);
    };
    this.scrubber.onchange = () => (viewer.gesture = this.drag = null);
    this.pointed = !document.activeElement?.matches(":focus-visible"); // a click may have opened this view
    this.listening = new AbortController();
    const options = { capture: true, signal: this.listening.signal };
    document.addEventListener("keydown", (event) => this.press(event), options);
    document.addEventListener("pointerdown", () => (this.pointed = true), options);
  }

  button(name) {
    return this.bar.querySelector(`[name=${name}]`);
  }

  // Fields keep the keys that they need. A control that was merely clicked does not need any.
  press(event) {
    if (event.key === "Tab") this.pointed = false;
    const action = KEYS[event.key];
    if (!action || !this.bar.offsetParent || event.altKey || event.ctrlKey || event.metaKey) return;
    const inside = (selector) => event.target.closest?.(selector);
    if (inside(OPEN)) return;
    if (!event.key.startsWith("Page") && (inside(FIELDS) || (!this.pointed && inside(CHOICES)))) return;
    event.preventDefault();
    event.stopPropagation();
    this.act(event.shiftKey && action === "next" ? "skip" : action);
  }

  play(on) {
    const { viewer } = this;
    const atEnd = () => viewer.step >= viewer.data.stepper.count - 1;
    clearInterval(this.timer);
    viewer.gesture = on ? Date.now() : null;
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
    this.listening.abort();
  }
}
