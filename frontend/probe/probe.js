// The benchmarks of test/window build this into the window. It only watches, and prints lines of "probe NAME NUMBER".
const report = (name, value) => window.runtime.LogPrint(`probe ${name} ${value}`);

/** A message posted from a frame's callback arrives once that frame has been laid out and painted. */
function afterPaint(then) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = then;
  requestAnimationFrame(() => port2.postMessage(null));
}

/** Calls `then` after the paint of the first change within `root` that makes `holds` true. */
function whenDrawn(root, holds, then) {
  const observer = new MutationObserver(() => {
    if (!holds()) return;
    observer.disconnect();
    afterPaint(then);
  });
  observer.observe(root, { childList: true, characterData: true, subtree: true });
  return observer;
}

for (const [name, selectors] of Object.entries({
  usable: ['[role=treeitem]', 'textarea'],
  editor: ['.cm-line'],
  timeline: ['[aria-label=Timeline] .markdown'],
})) {
  const shown = () => selectors.every((selector) => document.querySelector(selector));
  const observer = whenDrawn(document, shown, () => report(name, Date.now()));
  addEventListener('keydown', () => observer.disconnect(), { once: true, capture: true });
}

let awaited;

function timeKey({ target, timeStamp }) {
  const done = (name) => () => report(name, performance.now() - timeStamp);
  const showsHits = () =>
    document.querySelector('#search-results mark')?.textContent.trim().toLowerCase() === target.value;
  awaited?.disconnect();
  if (target.id === 'search-text') awaited = whenDrawn(document, showsHits, done('hits'));
  else if (target.role === 'combobox')
    awaited = whenDrawn(document.querySelector('[role=listbox]'), () => true, done('answer'));
  else if (target.localName === 'textarea') afterPaint(done('letter'));
}

let frames;

function noteFrame() {
  if (!frames) return;
  if (frames.times.push(performance.now()) % 30 === 1)
    frames.elements = Math.max(frames.elements, document.querySelectorAll('*').length);
  requestAnimationFrame(noteFrame);
}

function toggleFrames() {
  if (!frames) {
    frames = { times: [], elements: 0 };
    requestAnimationFrame(noteFrame);
    return;
  }
  const { times, elements } = frames;
  frames = undefined;
  for (let i = 1; i < times.length; i++) report('gap', times[i] - times[i - 1]);
  report('elements', elements);
}

addEventListener(
  'keydown',
  (event) => {
    if (event.key === 'Pause') toggleFrames();
    else if (event.key.length === 1 && !event.ctrlKey) timeKey(event);
  },
  { capture: true },
);
