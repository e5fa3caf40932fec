import { createSubscriber } from 'svelte/reactivity';

const subscribe = createSubscriber((update) => {
  const timer = setInterval(update, 250);
  return () => clearInterval(timer);
});

/** The time, which ticks only while something on screen reads it. */
function now(): number {
  subscribe();
  return Date.now();
}

export function secondsSince(time: number): number {
  return Math.max(0, Math.floor((now() - time) / 1000));
}

export function secondsUntil(time: number): number {
  return Math.max(0, Math.ceil((time - now()) / 1000));
}
