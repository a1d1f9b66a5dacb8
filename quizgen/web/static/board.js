// Dragging points and a line on a board. This only draws: every statistic comes from the server.

const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const BIG_STEP = 10;
const PAUSE_BETWEEN_REQUESTS = 60;

const byId = (id) => document.getElementById(id);
const pair = ([x, y]) => `(${x}, ${y})`;
const heightAt = ([[x1, y1], [x2, y2]], x) => y1 + ((y2 - y1) * (x - x1)) / (x2 - x1);

function shape(parent, name, attributes) {
  const made = parent.appendChild(document.createElementNS(SVG, name));
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}

// One direction of the plot: from values to the picture and back, in small steps.
class Scale {
  constructor(low, high, start, end, places) {
    Object.assign(this, { low, high, start, end, places, step: 10 ** -places });
  }

  place(value) {
    return this.start + ((value - this.low) / (this.high - this.low)) * (this.end - this.start);
  }

  valueOfShift(distance) {
    return (distance / (this.end - this.start)) * (this.high - this.low);
  }

  at(share) {
    return this.snap(this.low + share * (this.high - this.low));
  }

  holds(value) {
    return this.low <= value && value <= this.high;
  }

  snap(value) {
    const inside = Math.min(Math.max(value, this.low), this.high);
    return Number((Math.round(inside / this.step) * this.step).toFixed(Math.max(this.places, 0)));
  }
}

class Board {
  constructor(svg) {
    const [left, right, top, bottom] = JSON.parse(svg.dataset.frame);
    const [xLow, xHigh, yLow, yHigh] = JSON.parse(svg.dataset.axes);
    const [xPlaces, yPlaces] = JSON.parse(svg.dataset.places);
    this.svg = svg;
    this.x = new Scale(xLow, xHigh, left, right, xPlaces);
    this.y = new Scale(yLow, yHigh, bottom, top, yPlaces);
    this.points = JSON.parse(svg.dataset.points);
    this.input = byId(svg.dataset.input);
    this.own = JSON.parse(svg.querySelector(".own").dataset.ends);
    this.handles = this.handlesOn(this.own);
    this.onChange = () => {};
    this.addLineControl();
    this.drawOwn();
  }

  // Two places on a line, far apart and inside the plot if the line ever is.
  handlesOn(line) {
    const xs = Array.from({ length: 19 }, (_, index) => this.x.at((index + 1) / 20));
    const inside = xs.filter((x) => this.y.holds(heightAt(line, x)));
    const usable = inside.length > 1 ? inside : xs;
    return [usable[0], usable.at(-1)].map((x) => [x, this.y.snap(heightAt(line, x))]);
  }

  addLineControl() {
    const layer = shape(this.svg, "g", {});
    this.svg.insertBefore(layer, this.svg.querySelector(".points"));
    this.bar = shape(layer, "path", { class: "bar" });
    this.movable(this.bar, "line", () => this.handles, (moved) => this.moveLine(moved));
    this.grips = [0, 1].map((index) => {
      const grip = this.grip(this.svg, "handle", 8);
      this.movable(grip, "handle", () => [this.handles[index]], ([moved]) =>
        this.moveLine(this.handles.map((handle, at) => (at === index ? moved : handle))));
      return grip;
    });
    // What is typed is the answer, so a line that no longer matches it must not look chosen.
    this.input.addEventListener("input", () => this.svg.classList.add("untouched"));
  }

  grip(parent, name, radius) {
    const grip = shape(parent, "g", { class: `grip ${name}` });
    shape(grip, "circle", { class: "reach", r: 20 });
    shape(grip, "circle", { class: "knob", r: radius });
    return grip;
  }

  putAt(grip, point, name) {
    grip.setAttribute("transform", `translate(${this.x.place(point[0])} ${this.y.place(point[1])})`);
    grip.setAttribute("aria-label", `${name} at ${pair(point)}`);
  }

  // Lets a pointer or the arrow keys shift some points together, without leaving the plot.
  movable(element, role, current, moveTo) {
    element.setAttribute("tabindex", 0);
    element.setAttribute("role", "application");
    element.setAttribute("aria-roledescription", `${role} that the arrow keys move`);
    const shift = (points, ...by) => {
      const scales = [this.x, this.y];
      const allowed = scales.map((scale, axis) => {
        const values = points.map((point) => point[axis]);
        const least = scale.low - Math.min(...values);
        return Math.min(Math.max(by[axis], least), scale.high - Math.max(...values));
      });
      moveTo(points.map((p) => scales.map((s, axis) => (allowed[axis] ? s.snap(p[axis] + allowed[axis]) : p[axis]))));
    };
    element.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      const [across, up] = ARROWS[event.key].map((way) => way * (event.shiftKey ? BIG_STEP : 1));
      shift(current(), across * this.x.step, up * this.y.step);
    });
    // Browsers ignore touch-action inside an SVG, and the rest of the plot should still scroll.
    element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    element.addEventListener("pointerdown", (down) => {
      const before = current();
      const zoom = this.svg.getScreenCTM().a;
      element.setPointerCapture(down.pointerId);
      element.onpointermove = (event) => shift(
        before,
        this.x.valueOfShift((event.clientX - down.clientX) / zoom),
        this.y.valueOfShift((event.clientY - down.clientY) / zoom),
      );
    });
    element.addEventListener("lostpointercapture", () => { element.onpointermove = null; });
  }

  moveLine(handles) {
    if (handles[0][0] >= handles[1][0]) return;
    this.own = this.handles = handles;
    this.input.value = handles.map(pair).join(" ");
    this.svg.classList.remove("untouched");
    this.drawOwn();
    this.onChange();
  }

  drawOwn() {
    this.drawLine(".own", this.own);
    this.grips.forEach((grip, index) =>
      this.putAt(grip, this.handles[index], `${["Left", "Right"][index]} handle of your line`));
    this.bar.setAttribute("d", this.through(this.handles));
    this.bar.setAttribute("aria-label", `Your line, through ${this.handles.map(pair).join(" and ")}`);
  }

  through(points) {
    return "M" + points.map(([x, y]) => `${this.x.place(x)} ${this.y.place(y)}`).join("L");
  }

  drawLine(selector, line) {
    const draw = (name, d) => this.svg.querySelector(`${selector} .${name}`).setAttribute("d", d);
    draw("line", this.through([this.x.low, this.x.high].map((x) => [x, heightAt(line, x)])));
    if (!this.svg.querySelector(".best")) return;
    const gaps = this.points.map(([x, y]) => {
      const onLine = this.y.place(heightAt(line, x));
      return [`M${this.x.place(x)} ${onLine}`, onLine - this.y.place(y)];
    });
    draw("residuals", gaps.map(([from, side]) => `${from}v${-side}`).join(""));
    draw("squares", gaps.map(([from, side]) => `${from}v${-side}h${side}v${side}z`).join(""));
  }
}

class Playground {
  constructor(board, mostPoints) {
    Object.assign(this, { board, mostPoints });
    this.layer = board.svg.querySelector(".points");
    this.best = JSON.parse(board.svg.querySelector(".best").dataset.ends);
    this.line = board.input.value;
    board.onChange = () => {
      this.line = board.input.value;
      this.ask();
    };
    byId("add").addEventListener("click", () => this.addPoint());
    byId("remove").addEventListener("click", () => this.removePoint());
    this.addGrips();
  }

  addGrips() {
    const { board } = this;
    this.layer.replaceChildren();
    this.grips = board.points.map((_, index) => {
      const grip = board.grip(this.layer, "point", 6.5);
      grip.addEventListener("focus", () => { this.chosen = index; });
      board.movable(grip, "point", () => [board.points[index]], ([moved]) => {
        board.points[index] = moved;
        this.pointsChanged();
      });
      return grip;
    });
    byId("add").disabled = board.points.length >= this.mostPoints;
    byId("remove").disabled = board.points.length <= 2;
    this.draw();
  }

  addPoint() {
    const { board } = this;
    board.points.push([board.x, board.y].map((scale) => scale.at(0.15 + 0.7 * Math.random())));
    this.addGrips();
    this.grips.at(-1).focus({ preventScroll: true });
    this.pointsChanged();
  }

  removePoint() {
    this.board.points.splice(this.chosen ?? -1, 1);
    this.chosen = undefined;
    this.addGrips();
    this.pointsChanged();
  }

  pointsChanged() {
    ["x", "y"].forEach((id, axis) => { byId(id).value = this.column(axis); });
    this.draw();
    this.ask();
  }

  column(axis) {
    return this.board.points.map((point) => point[axis]).join(", ");
  }

  draw() {
    const { board } = this;
    this.grips.forEach((grip, index) => board.putAt(grip, board.points[index], `Point ${index + 1}`));
    board.drawLine(".best", this.best);
    board.drawOwn();
  }

  // One request at a time, and always a last one for where things came to rest.
  async ask() {
    this.isStale = true;
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.isStale) {
      this.isStale = false;
      const line = this.line || this.board.own.map(pair).join(" ");
      this.show(await fit(new URLSearchParams({ x: this.column(0), y: this.column(1), line })));
      await new Promise((done) => setTimeout(done, PAUSE_BETWEEN_REQUESTS));
    }
    this.isAsking = false;
  }

  show({ error, best, closeness, words = { remark: error } }) {
    this.board.svg.closest(".playground").classList.toggle("no-fit", Boolean(error));
    for (const [id, text] of Object.entries(words)) {
      if (byId(id).textContent !== text) byId(id).textContent = text;
    }
    if (error) return;
    byId("closeness").value = closeness;
    this.best = best;
    this.draw();
  }
}

async function fit(query) {
  try {
    return await (await fetch(`/playground/fit?${query}`)).json();
  } catch {
    return { error: "The server cannot be reached, so the numbers have stopped." };
  }
}

document.documentElement.classList.add("has-script");
for (const svg of document.querySelectorAll("svg.board")) {
  const board = new Board(svg);
  const playground = svg.closest(".playground");
  if (playground) new Playground(board, Number(playground.dataset.mostPoints));
}
