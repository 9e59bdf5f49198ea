// Playback and the camera. Where there is sound, it is the clock, so the two cannot drift apart.
const [play, scrub, time, speed, sound] = ["play", "scrub", "time", "speed", "sound"].map((id) =>
  document.getElementById(id));
const duration = scene.frames / scene.fps;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
let seconds = 0, playing = false, lastTick = 0, nextTick = 0;

function show() {
  const frame = clamp(Math.round(seconds * scene.fps), 0, scene.frames - 1);
  scrub.value = frame;
  time.textContent = `${(frame / scene.fps).toFixed(2)} / ${duration.toFixed(2)} s`;
  draw(frame);
}

function tick(now) {
  const passed = Math.max(now - lastTick, 0) / 1000;
  seconds = sound && !sound.paused ? sound.currentTime : (seconds + passed * speed.value) % duration;
  lastTick = now;
  show();
  nextTick = requestAnimationFrame(tick);
}

play.onclick = () => {
  playing = !playing;
  play.textContent = playing ? "Pause" : "Play";
  cancelAnimationFrame(nextTick);
  if (!playing) return sound?.pause();
  if (sound) {
    sound.currentTime = seconds;
    sound.play().catch(() => {});  // refused, or paused again at once: the picture keeps its own time
  }
  tick(lastTick = performance.now());
};
scrub.oninput = () => {
  seconds = scrub.value / scene.fps;
  if (sound) sound.currentTime = seconds;
  show();
};
speed.onchange = () => {
  if (sound) sound.playbackRate = speed.value;
};
document.onkeydown = (event) => {
  if (event.code !== "Space" || event.target === play || event.target === speed) return;
  event.preventDefault();
  play.click();
};
canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
canvas.onpointermove = (event) => {
  if (!canvas.hasPointerCapture(event.pointerId)) return;
  camera.yaw += event.movementX / 150;
  camera.pitch = clamp(camera.pitch + event.movementY / 150, -0.05, 1.5);
  show();
};
canvas.onwheel = (event) => {
  event.preventDefault();
  camera.distance = clamp(camera.distance * Math.exp(event.deltaY / 800), 2, 14);
  show();
};
new ResizeObserver(show).observe(canvas);
