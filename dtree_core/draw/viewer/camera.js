// Pan, zoom and fit, all by setting the picture's viewBox.

const READABLE = 11 / 13; // the scale at which the smallest text is 11 px high

class Camera {
  constructor(canvas) {
    this.canvas = canvas;
    this.observer = new ResizeObserver(() => this.svg && this.fit());
    this.observer.observe(canvas);
    canvas.onpointerdown = (event) => Object.assign(this, { travel: 0, pointer: event });
    canvas.onpointermove = (event) => this.drag(event);
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"])
      canvas.addEventListener(type, (event) => this.pinch(event), { passive: false });
  }

  watch(svg) {
    const { width, height } = svg.viewBox.baseVal;
    Object.assign(this, { svg, width, height: height + BADGE / 2, subject: null });
    this.fit();
  }

  // A picture that cannot fit legibly keeps its size, and the subject is kept in view.
  fit(smallest = READABLE) {
    const { clientWidth, clientHeight } = this.canvas;
    if (!clientWidth || !clientHeight) return;
    const largest = 1.4 * Math.max(1, innerHeight / 768);
    const fitting = Math.min(clientWidth / this.width, clientHeight / this.height, largest);
    this.scale = Math.max(fitting, smallest);
    this.x = this.width / 2;
    this.y = Math.min(this.height, clientHeight / this.scale) / 2;
    this.apply();
    if (this.subject) this.follow(this.subject);
  }

  follow(element) {
    this.subject = element;
    const view = this.canvas.getBoundingClientRect();
    const box = element.getBoundingClientRect();
    const shift = (low, high, viewLow, viewHigh) =>
      low < viewLow - 2 || high > viewHigh + 2 ? (low + high - viewLow - viewHigh) / 2 / this.scale : 0;
    const within = (centre, size, span) =>
      size <= span ? size / 2 : Math.max(span / 2, Math.min(centre, size - span / 2));
    const dx = shift(box.left, box.right, view.left, view.right);
    const below = Math.min(70 * this.scale, view.height / 3); // for a sight of its branches
    const dy = shift(box.top, box.bottom + below, view.top, view.bottom);
    if (dx) this.x = within(this.x + dx, this.width, view.width / this.scale);
    if (dy) this.y = within(this.y + dy, this.height, view.height / this.scale);
    if (dx || dy) this.apply();
  }

  // The point at (dx, dy) pixels from the centre stays where it is.
  zoom(factor, dx = 0, dy = 0) {
    const scale = Math.max(0.05, Math.min(this.scale * factor, 6));
    this.x += dx / this.scale - dx / scale;
    this.y += dy / this.scale - dy / scale;
    this.scale = scale;
    this.apply();
  }

  zoomAt(factor, clientX, clientY) {
    const view = this.canvas.getBoundingClientRect();
    this.zoom(factor, clientX - view.left - view.width / 2, clientY - view.top - view.height / 2);
  }

  // The wheel scrolls the page until the tree has been clicked. A pinch always zooms.
  wheel(event) {
    if (!event.ctrlKey && !this.canvas.matches(":focus-within")) return;
    event.preventDefault();
    this.zoomAt(Math.exp(-event.deltaY / 400), event.clientX, event.clientY);
  }

  // Two fingers zoom about the point between them, and carry it along. One scrolls the page.
  pinch(event) {
    const [before, [a, b]] = [this.fingers, event.touches];
    const isOurs = b && [a, b].every((touch) => this.canvas.contains(touch.target));
    this.fingers = isOurs && {
      x: (a.clientX + b.clientX) / 2,
      y: (a.clientY + b.clientY) / 2,
      apart: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
    };
    if (!this.fingers) return;
    if (event.cancelable) event.preventDefault();
    this.pointer = null; // the finger that is lifted last neither drags nor taps
    this.travel = Infinity;
    if (!before) return;
    const { x, y, apart } = this.fingers;
    this.pan(x - before.x, y - before.y);
    this.zoomAt(apart / before.apart, x, y);
  }

  drag(event) {
    if (event.buttons !== 1 || event.pointerId !== this.pointer?.pointerId) return;
    const [dx, dy] = [event.clientX - this.pointer.clientX, event.clientY - this.pointer.clientY];
    this.pointer = event;
    this.travel += Math.hypot(dx, dy);
    if (!this.wasDragged) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.pan(dx, dy);
  }

  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
    this.apply();
  }

  get wasDragged() {
    return this.travel > 5;
  }

  apply() {
    const width = this.canvas.clientWidth / this.scale;
    const height = this.canvas.clientHeight / this.scale;
    this.svg.setAttribute("viewBox", [this.x - width / 2, this.y - height / 2, width, height].join(" "));
  }
}
