// Draws each dancer in a panel of their own, from one shared camera.
const canvas = document.getElementById("stage");
const pen = canvas.getContext("2d");
const camera = { yaw: 0, pitch: 0.15, distance: 4.6 };
const NEAREST = 0.3, TILE = 0.5, TILES = 9, FOLLOW_FRAMES = 30;

const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer;
for (const dancer of scene.dancers) {
  dancer.path = new Float32Array(bytesOf(dancer.path));
  dancer.ends = new Int16Array(bytesOf(dancer.ends));
}

function focusOf(dancer, frame) {
  const focus = [0, 0];
  for (let step = -FOLLOW_FRAMES; step <= FOLLOW_FRAMES; step++) {
    const at = Math.min(Math.max(frame + step, 0), scene.frames - 1);
    for (const axis of [0, 1]) focus[axis] += dancer.path[2 * at + axis] / (2 * FOLLOW_FRAMES + 1);
  }
  return focus;
}

function projector(focus, width, height) {
  const [sinYaw, cosYaw] = [Math.sin(camera.yaw), Math.cos(camera.yaw)];
  const [sinPitch, cosPitch] = [Math.sin(camera.pitch), Math.cos(camera.pitch)];
  return ([x, y, z]) => {
    [x, y, z] = [x - focus[0], y - 0.95, z - focus[1]];
    [x, z] = [x * cosYaw + z * sinYaw, z * cosYaw - x * sinYaw];
    [y, z] = [y * cosPitch - z * sinPitch, z * cosPitch + y * sinPitch];
    const depth = Math.max(camera.distance - z, NEAREST), scale = 1.7 * Math.min(height, 1.3 * width) / depth;
    return { x: width / 2 + x * scale, y: height / 2 - y * scale, depth, scale };
  };
}

function drawFloor(project, focus) {
  const [column, row] = focus.map((place) => Math.round(place / TILE));
  for (let i = column - TILES; i < column + TILES; i++) {
    for (let j = row - TILES; j < row + TILES; j++) {
      const corners = [[i, j], [i + 1, j], [i + 1, j + 1], [i, j + 1]].map(([x, z]) => project([x * TILE, 0, z * TILE]));
      const away = Math.hypot((i + 0.5) * TILE - focus[0], (j + 0.5) * TILE - focus[1]) / (TILES * TILE);
      if (away > 1 || corners.some((corner) => corner.depth === NEAREST)) continue;
      pen.fillStyle = `rgba(40, 48, 66, ${((i + j) & 1 ? 0.2 : 0.12) * (1 - away * away)})`;
      pen.beginPath();
      for (const corner of corners) pen.lineTo(corner.x, corner.y);
      pen.fill();
    }
  }
}

// Adds the outline of two circles and the band between them to the current path.
function outline([a, b], [radiusA, radiusB]) {
  const [startRadius, endRadius] = [radiusA * a.scale, radiusB * b.scale];
  const heading = Math.atan2(b.y - a.y, b.x - a.x), length = Math.hypot(b.x - a.x, b.y - a.y) + 1e-6;
  const spread = Math.acos(Math.min(Math.max((startRadius - endRadius) / length, -1), 1));
  pen.moveTo(a.x + startRadius * Math.cos(heading + spread), a.y + startRadius * Math.sin(heading + spread));
  pen.arc(a.x, a.y, startRadius, heading + spread, heading + 2 * Math.PI - spread);
  pen.arc(b.x, b.y, endRadius, heading - spread, heading + spread);
  return [heading, Math.max(startRadius, endRadius)];
}

function drawFigure(project, dancer, frame) {
  const parts = dancer.radii.map((radii, part) => {
    const ends = [0, 1].map((end) => {
      const at = ((frame * dancer.radii.length + part) * 2 + end) * 3;
      const [x, y, z] = [0, 1, 2].map((axis) => dancer.ends[at + axis] / 1000);
      return [x + dancer.path[2 * frame], y, z + dancer.path[2 * frame + 1]];
    });
    return { radii, ends, shown: ends.map(project), colour: dancer.colours[part] };
  });
  pen.beginPath();
  for (const { ends, radii } of parts) {
    outline(ends.map(([x, y, z]) => project([x + 0.3 * y, 0, z - 0.35 * y])), radii.map((radius) => radius / 2));
  }
  pen.fillStyle = "rgba(20, 24, 34, 0.18)";
  pen.fill();
  parts.sort((a, b) => b.shown[0].depth + b.shown[1].depth - a.shown[0].depth - a.shown[1].depth);
  for (const { shown, radii, colour } of parts) {
    pen.beginPath();
    const [heading, radius] = outline(shown, radii);
    const [dx, dy] = [Math.sin(heading) * radius, -Math.cos(heading) * radius];
    const shading = pen.createLinearGradient(shown[0].x - dx, shown[0].y - dy, shown[0].x + dx, shown[0].y + dy);
    for (const [place, light] of [[0, 0.68], [0.3, 0.97], [0.7, 0.97], [1, 0.68]]) {
      shading.addColorStop(place, `rgb(${colour.map((value) => value * light)})`);
    }
    pen.fillStyle = shading;
    pen.fill();
  }
}

function draw(frame) {
  [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  const [width, height] = [canvas.clientWidth / scene.dancers.length, canvas.clientHeight];
  scene.dancers.forEach((dancer, number) => {
    const focus = focusOf(dancer, frame), project = projector(focus, width, height);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(number * width, 0);
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.clip();
    drawFloor(project, focus);
    drawFigure(project, dancer, frame);
    [pen.fillStyle, pen.font] = ["#23262d", "16px system-ui, sans-serif"];
    pen.fillText(dancer.label, 16, 28);
    pen.restore();
  });
}
