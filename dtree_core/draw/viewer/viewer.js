// The viewer answers every click itself, then tells its host: the app, or a player.

const QUIET_MS = 60; // between reports, so that scrubbing does not flood the server

function labelled(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

class Viewer {
  constructor(root) {
    this.root = root;
    this.part = (selector) => root.querySelector(selector);
    this.canvas = this.part(".canvas");
    this.canvas.tabIndex = -1;
    this.camera = new Camera(this.canvas);
    this.controls = new Controls(this.part(".steps"), this);
    this.part("[name=in]").onclick = () => this.camera.zoom(1.3);
    this.part("[name=out]").onclick = () => this.camera.zoom(1 / 1.3);
    this.part("[name=fit]").onclick = () => this.camera.fit(0);
    this.part("[name=unfold]").onclick = () => this.report({ unfolded: !this.data.unfolded });
    const nodeAt = (event) => event.target.closest(".node");
    this.canvas.onclick = (event) => !this.camera.wasDragged && nodeAt(event) && this.choose(+nodeAt(event).dataset.node);
    this.canvas.onpointerover = (event) => this.tip(event.pointerType === "mouse" && nodeAt(event));
    this.canvas.onpointerleave = () => this.tip(null);
    this.canvas.onkeydown = (event) => nodeAt(event) && this.press(event, nodeAt(event));
  }

  update(data, send) {
    const before = this.data;
    // Updates that wait for this script to load are let through in any order.
    if (data.stepper?.revision < before?.stepper?.revision) return;
    Object.assign(this, { data, send, selected: data.selected });
    if (!data.stepper || data.stepper.revision !== before?.stepper?.revision) {
      Object.assign(this, { step: data.stepper?.step ?? 0, reach: data.stepper?.reach ?? 0 });
      this.controls.play(false);
    }
    this.frame();
    if (data.svg !== before?.svg) {
      const hadFocus = this.canvas.matches(":focus-within");
      this.picture = new Picture(this.canvas, data.svg, data.nodes);
      this.picture.svg.setAttribute("aria-label", data.words.tree);
      this.camera.watch(this.picture.svg);
      this.tip(null);
      if (hadFocus) this.show().focus({ preventScroll: true });
    }
    this.show();
  }

  // Everything around the picture.
  frame() {
    const { words, nodes, legend, caption, height, stepper, unfolded } = this.data;
    this.root.style.height = height;
    this.root.classList.toggle("shaded", this.data.isShaded);
    this.part(".steps").hidden = !stepper;
    this.part("[name=next] span").textContent = words.next;
    for (const control of this.root.querySelectorAll("[name]")) control.title = control.ariaLabel = words[control.name];
    this.part("[name=unfold]").hidden = !unfolded && nodes.every((node) => ["open", "leaf"].includes(node.kind));
    this.part("[name=unfold]").ariaPressed = unfolded;
    this.part(".caption").textContent = caption;
    this.part(".legend").replaceChildren(...legend.map(([name, colour]) => {
      const key = labelled("span", name);
      key.style.setProperty("--tint", colour);
      return key;
    }));
    const crumbs = nodes.flatMap((node, index) => {
      if (node.kind !== "crumb") return [];
      const below = nodes[index + 1];
      const isParent = below.parent === node.id;
      const button = labelled("button", isParent ? below.statement : node.title);
      button.onclick = () => this.choose(node.id);
      return [button, isParent ? "›" : "› … ›"];
    });
    this.part(".crumbs").replaceChildren(...crumbs);
    this.part(".crumbs").hidden = !crumbs.length;
  }

  currentNode() {
    return this.data.nodes.find(({ steps }) => steps && steps[0] <= this.step && this.step < steps[1]);
  }

  show() {
    const { nodes, words, stepper } = this.data;
    const current = this.currentNode()?.id ?? this.selected;
    const subject = this.picture.mark(nodes, { step: this.reach, current, words });
    if (subject !== this.camera.subject) this.camera.follow(subject);
    if (stepper) this.controls.show(this.step, stepper.count);
    return subject;
  }

  go(step, reach = 0, node = null) {
    this.step = Math.max(0, Math.min(step, this.data.stepper.count - 1));
    this.reach = Math.max(this.step, reach);
    this.show();
    this.report({ step: this.step, reach: this.reach, node });
  }

  // A node that is still undecided opens at its first step, so that the click gives nothing away.
  choose(id) {
    const { stepper, nodes } = this.data;
    const { steps, marks } = nodes.find((node) => node.id === id);
    this.selected = id;
    this.tip(null);
    if (!steps || steps[0] >= steps[1]) return this.show(), this.report({ node: id });
    const reach = stepper.keepsReach ? this.reach : 0;
    this.go(reach < marks.undecided?.[1] ? steps[0] : steps[1] - 1, reach, id);
  }

  report(change) {
    const { unfolded, stepper } = this.data;
    this.event = { step: null, node: null, unfolded, revision: stepper?.revision, gesture: this.gesture, time: Date.now(), ...change };
    clearTimeout(this.pending);
    const send = () => ((this.sentAt = Date.now()), this.send("event", this.event));
    const wait = (this.sentAt ?? 0) + QUIET_MS - Date.now();
    if (wait > 0) this.pending = setTimeout(send, wait);
    else send();
  }

  press(event, group) {
    const visible = [...this.canvas.querySelectorAll(".node:not(.gone)")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const neighbour = visible[visible.indexOf(group) + move];
    if (event.key === "Enter" || event.key === " ") this.choose(+group.dataset.node);
    else if (!move) return;
    event.preventDefault();
    neighbour?.focus({ preventScroll: true });
    if (neighbour) this.camera.follow(neighbour);
  }

  tip(group) {
    const tip = this.part(".tip");
    tip.hidden = !group;
    if (!group) return;
    tip.textContent = group.ariaLabel;
    const stage = this.part(".stage").getBoundingClientRect();
    const box = group.getBoundingClientRect();
    const right = box.right - stage.left + 6;
    const left = right + tip.offsetWidth < stage.width ? right : box.left - stage.left - tip.offsetWidth - 6;
    tip.style.left = `${Math.max(0, left)}px`;
    tip.style.top = `${Math.max(0, Math.min(box.top - stage.top, stage.height - tip.offsetHeight))}px`;
  }

  close() {
    clearTimeout(this.pending);
    this.controls.close();
    this.camera.observer.disconnect();
  }
}
