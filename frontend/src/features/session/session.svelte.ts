import { SvelteMap } from 'svelte/reactivity';
import { settings } from '$features/settings/settings.svelte';
import {
  backend,
  type ContextEdited,
  type Delivery,
  onPush,
  type SessionEvent,
  type SessionInfo,
} from '$lib/backend';
import { firstPaint } from '$lib/firstPaint';
import { commands } from '$lib/commands.svelte';
import { messageOf, notices } from '$lib/notices.svelte';
import { recall, remember } from '$lib/remembered';
import { coalesced } from '$lib/turns';
import { lastRunOf } from './children';
import { blankSession, draft } from './draft.svelte';
import { needsAnswer, needsDecision } from './entries';
import { type Ask, Feed } from './feed.svelte';
import { noteSent } from './history';
import { slash } from './slash.svelte';
import { emptyTranscript, type PendingMessage } from './transcript';

const shownKey = 'agent.session';
const changesList = /^(run_|permission_|question_|user_message|command_ran|secret_redacted)/;

const isBlank = ({ loaded, transcript }: Feed): boolean => loaded && transcript.lastId === 0;

/** The session that the window shows, and what the user can do to it. */
class Session {
  feed = $state.raw<Feed>();
  /** The project's sessions, newest first. */
  all = $state.raw<SessionInfo[]>([]);
  /** Why no session could be opened. */
  failure = $state('');
  /** What is typed in the open question's own field. */
  note = $state('');
  /** Whether the open permission request is on screen. */
  permissionInSight = false;
  /** Counts the times that the user has moved the run on, which is when they want to see it. */
  turns = $state(0);
  /** The shown session, and those left while they ran: their streams are not stored, so they are followed. */
  readonly feeds = new SvelteMap<string, Feed>();

  readonly id = $derived(this.feed?.id ?? '');
  /** It is absent until the session has a message. */
  readonly info = $derived(this.all.find(({ id }) => id === this.id));
  readonly transcript = $derived(this.feed?.transcript ?? emptyTranscript());
  readonly elsewhere = $derived(this.feed?.elsewhere ?? false);
  /** Whether this window is driving a run in the shown session. */
  readonly running = $derived(!this.elsewhere && (this.feed?.active ?? false));
  #viewed = $state('');
  #inspected = $state('');
  /** Whose timeline fills the panel, and whose context the inspector shows: the session's, or a sub-agent's. */
  readonly viewed = $derived(this.feed?.family.get(this.#viewed) ?? this.feed);
  readonly inspected = $derived(this.feed?.family.get(this.#inspected) ?? this.feed);
  #lastAsk?: Ask;
  /** What the keys answer, from the session or a sub-agent. It keeps its turn, so that no answer lands on another. */
  readonly ask = $derived.by(() => {
    const asks = this.elsewhere ? [] : (this.feed?.asks ?? []);
    if (!asks.some(({ call }) => call === this.#lastAsk?.call)) this.#lastAsk = asks[0];
    return this.#lastAsk;
  });
  readonly #waiting = $derived(this.ask?.call);
  readonly permission = $derived(this.#waiting && needsDecision(this.#waiting) ? this.#waiting : undefined);
  readonly question = $derived(this.#waiting && needsAnswer(this.#waiting) ? this.#waiting : undefined);

  /** Counts the projects opened, so that a slow answer about an earlier one is dropped. */
  #project = 0;

  constructor() {
    onPush('event', ({ event }) => event && this.#receive(event));
    onPush(
      'delta',
      ({ delta }) => delta && this.#following(delta.session).forEach((feed) => feed.stream(delta)),
    );
    onPush('sessions', () => void this.list());
    onPush('resync', () => this.#catchUp());
    window.addEventListener('focus', () => this.#catchUp());
  }

  /** Shows the session that the window was started on, else the last shown, else the newest, else a new one. */
  async restore(): Promise<void> {
    const project = ++this.#project;
    for (const feed of this.feeds.values()) this.#drop(feed);
    this.feed = undefined;
    this.failure = '';
    draft.restore();
    void slash.load();
    try {
      const all = await backend.agent.Sessions();
      const listed = (id: string): string | undefined => all.find((each) => each.id === id)?.id;
      const last = recall(shownKey, '');
      const requested = listed(await backend.sessions.TakeRequested());
      // A draft for a session that had no message yet comes back in a new one.
      const newest = last && draft.text.trim() ? undefined : all[0]?.id;
      const id = requested ?? listed(last) ?? newest ?? (await backend.agent.NewSession());
      if (project !== this.#project) return;
      if (requested && last && requested !== last) draft.leave(listed(last) ?? blankSession);
      this.all = all;
      void this.show(id);
    } catch (reason) {
      if (project === this.#project) this.failure = messageOf(reason);
    }
  }

  /** A sub-agent's session is shown within the one that it belongs to. */
  async show(id: string): Promise<void> {
    const child = this.#childNamed(id);
    if (child) {
      this.view(child);
      return child.catchUp();
    }
    this.#viewed = this.#inspected = '';
    const left = this.feed;
    if (left && left.id !== id && !this.running) this.#drop(left);
    if (left && left.id !== id) draft.leave(isBlank(left) ? blankSession : left.id);
    draft.enter(id);
    const feed = this.feeds.get(id) ?? new Feed(id);
    this.feeds.set(id, feed);
    this.feed = feed;
    this.note = '';
    remember(shownKey, id, 'project');
    settings.follow(id);
    await firstPaint();
    await feed.catchUp();
    if (this.feed === feed && isBlank(feed)) draft.enter(blankSession);
    const { assigned } = feed.transcript;
    if (this.feed !== feed || !assigned || assigned.parent === id) return;
    await this.show(assigned.parent);
    this.#drop(feed);
    if (this.#childNamed(id)) await this.show(id);
  }

  /** Fills the panel with the session's timeline or a sub-agent's. The inspector goes along. */
  view(feed: Feed | undefined): void {
    if (feed === this.viewed) return;
    this.#viewed = this.#inspected = feed?.id ?? '';
    this.turns++;
    draft.wantsFocus = true;
  }

  inspect(feed: Feed | undefined): void {
    this.#inspected = feed?.id ?? '';
  }

  async startNew(): Promise<void> {
    const unused = this.feed?.loaded && this.transcript.entries.length === 0;
    if (!unused) await backend.agent.NewSession().then((id) => this.show(id), notices.report);
  }

  /** Sends the draft. Unless it is a command or is queued for later, it answers an open question. */
  send(delivery: Delivery): Promise<void> {
    const command = slash.called(draft.text);
    const shows = command?.shows;
    if (shows) return draft.submit(() => commands.run(shows));
    const ask = delivery === 'steer' && !command && this.question ? this.ask : undefined;
    return draft.submit(async (text) => {
      if (ask) await this.#answerWithMentions(ask, text);
      else await backend.agent.Send(this.id, text, delivery);
      noteSent(text);
      this.turns++;
    });
  }

  /** An answer is only text, so what it mentions follows it as a message. */
  async #answerWithMentions({ feed: { id }, call }: Ask, text: string): Promise<void> {
    const pieces = [...(await backend.composer.Mentions(text)), ...(await backend.images.Mentions(text))];
    if (pieces.length > 0) await backend.agent.Send(id, pieces.join(' '), 'steer');
    await backend.agent.Answer(id, call.id, text);
  }

  /** Sends a message that the window wrote for the user, and leaves the draft alone. */
  async say(text: string, id = this.id): Promise<void> {
    await backend.agent.Say(id, text);
    this.turns++;
  }

  async answer(text: string): Promise<void> {
    const { ask, question } = this;
    if (ask && question) await this.#moveOn(backend.agent.Answer(ask.feed.id, question.id, text));
  }

  /** To go on with a /compact is to run it again, not to set the agent to work. */
  async resume(): Promise<void> {
    const { runCommand } = this.transcript;
    await this.#moveOn(
      runCommand ? backend.agent.Send(this.id, runCommand, 'steer') : backend.agent.Continue(this.id),
    );
  }

  async stop(id = this.id): Promise<void> {
    await backend.agent.Stop(id).catch(notices.report);
  }

  async withdraw(feed: Feed, { id, text }: PendingMessage): Promise<void> {
    const takeBack = (): void =>
      feed.parent ? feed.setNote(`${text}\n\n${feed.note}`.trim()) : draft.takeBack(text);
    await backend.agent.Withdraw(feed.id, id).then(takeBack, notices.report);
  }

  async editContext(id: string, edit: ContextEdited): Promise<void> {
    await backend.agent.EditContext(id, edit).catch(notices.report);
  }

  async #moveOn(request: Promise<void>): Promise<void> {
    this.turns++;
    await request.then(() => (this.note = ''), notices.report);
  }

  readonly list = coalesced(async () => {
    const project = this.#project;
    // The feed reports a backend that is down; the old list will do meanwhile.
    const all = await backend.agent.Sessions().catch(() => this.all);
    if (project === this.#project) this.all = all;
  });

  /** A fork has its origin's sub-agents, so there may be several. */
  #following(id: string): Feed[] {
    return [...this.feeds.values()].flatMap((feed) => (feed.id === id ? feed : (feed.family.get(id) ?? [])));
  }

  /** Finds a child of the shown session or of its followed sub-agents. */
  #childNamed(id: string): Feed | undefined {
    const known = this.feed ? [this.feed, ...this.feed.family.values()] : [];
    return known.find(({ transcript }) => lastRunOf(transcript, id))?.child(id);
  }

  #receive(event: SessionEvent): void {
    for (const feed of this.#following(event.session)) feed.receive(event);
    if (changesList.test(event.type)) void this.list();
  }

  #catchUp(): void {
    if (!this.feed) return;
    void this.list();
    for (const feed of this.feeds.values()) {
      if (feed === this.feed || feed.active) void feed.catchUp();
      else this.#drop(feed);
    }
  }

  #drop(feed: Feed): void {
    feed.close();
    this.feeds.delete(feed.id);
  }
}

export const session = new Session();
