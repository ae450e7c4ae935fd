// Pan, zoom and fit, all by setting the picture's viewBox.

const READABLE = 11 / 13; // the scale at which the smallest text is 11 px high

class Camera {
  constructor(canvas) {
    this.canvas = canvas;
    this.observer = new ResizeObserver(() => this.svg && this.fit());
    this.observer.observe(canvas);
    canvas.onpointerdown = () => (this.travel = 0);
    canvas.onpointermove = (event) => this.drag(event);
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  watch(svg) {
    const { width, height } = svg.viewBox.baseVal;
    Object.assign(this, { svg, width, height, subject: null });
    this.fit();
  }

  // A picture that cannot fit legibly keeps its size, and the subject is kept in view.
  fit(smallest = READABLE) {
    const { clientWidth, clientHeight } = this.canvas;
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
    const dy = shift(box.top, box.bottom, view.top, view.bottom);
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

  // The wheel scrolls the page until the tree has been clicked. A pinch always zooms.
  wheel(event) {
    if (!event.ctrlKey && !this.canvas.matches(":focus-within")) return;
    event.preventDefault();
    const view = this.canvas.getBoundingClientRect();
    const dx = event.clientX - view.left - view.width / 2;
    this.zoom(Math.exp(-event.deltaY / 400), dx, event.clientY - view.top - view.height / 2);
  }

  drag(event) {
    if (event.buttons !== 1) return;
    this.travel += Math.hypot(event.movementX, event.movementY);
    if (!this.wasDragged) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.x -= event.movementX / this.scale;
    this.y -= event.movementY / this.scale;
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
