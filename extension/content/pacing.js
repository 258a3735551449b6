/** Sharing the page's thread, so that no task of ours is long enough to be felt. */

const SLICE_MS = 8;

let sliceEnd = 0;

export function startSlice() {
  sliceEnd = performance.now() + SLICE_MS;
}

/** A new task. Unlike a timer, a message is not slowed down in a background tab. */
async function nextTask() {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  startSlice();
}

/** Wait until the browser has laid the page out by itself, after which measuring is free. */
export async function afterLayout() {
  if (!document.hidden) await new Promise(requestAnimationFrame);
  await nextTask();
}

/**
 * Do the work for each item, letting the page run between slices.
 * @template T
 * @param {Iterable<T>} items
 * @param {AbortSignal} signal
 * @param {(item: T) => void} work
 */
export async function paced(items, signal, work) {
  for (const item of items) {
    if (performance.now() > sliceEnd) await nextTask();
    signal.throwIfAborted();
    work(item);
  }
}
