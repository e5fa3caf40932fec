import { view } from './view.svelte';

/** Fractional sizes keep a scroller from ever being exactly at its end. */
const slack = 3;

/** Holds a scroller at its end until the user scrolls up, and again once they are back. */
export class Follower {
  scroller = $state<HTMLElement>();
  atEnd = $state(true);
  #top = 0;
  #room = 0;

  /** Call when the content or the viewport has changed size. */
  resized(): void {
    if (this.scroller && view.following) this.scroller.scrollTop = this.scroller.scrollHeight;
    this.#measure();
    if (this.atEnd && view.sought === undefined) view.following = true;
  }

  scrolled(): void {
    const [top, room] = [this.#top, this.#room];
    this.#measure();
    if (this.atEnd && this.#top > top) view.following = true;
    // A move that comes with a change of size is the list correcting itself, not the user.
    else if (!this.atEnd && this.#top < top && this.#room === room) view.following = false;
  }

  /** A fast stream would undo a scroll before its event came, so the wheel is heeded directly. */
  wheeled({ deltaY }: WheelEvent): void {
    if (deltaY < 0 && this.#top > 0) view.following = false;
  }

  resume(): void {
    view.following = true;
    view.marked = '';
    this.resized();
  }

  #measure(): void {
    if (!this.scroller) return;
    this.#top = this.scroller.scrollTop;
    this.#room = this.scroller.scrollHeight - this.scroller.clientHeight;
    this.atEnd = this.#room - this.#top <= slack;
  }
}
