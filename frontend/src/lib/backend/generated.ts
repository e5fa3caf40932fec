// Code generated from the Go types by `make generate`. DO NOT EDIT.

export type Services = {
  Agent: {
    /** Answer answers the agent's question. */
    Answer(session: string, callID: string, answer: string): Promise<void>;
    /** ChangeTodos adds, changes or removes items of a session's task list: all of them, or none. */
    ChangeTodos(session: string, changes: ItemChange[]): Promise<void>;
    /** Commands lists the / commands that Send takes. */
    Commands(): Promise<SlashCommand[]>;
    /** Context returns the request of a step (0 for the latest) by zone, or null before the first. */
    Context(session: string, step: number): Promise<Inspection | null>;
    /** Continue starts a run with no new message, after an error, a limit or a stop. */
    Continue(session: string): Promise<void>;
    /** Decide answers a permission request; note tells the model why not. */
    Decide(session: string, callID: string, allowed: boolean, note: string): Promise<void>;
    /** EditContext pins, drops, releases, undoes or rewrites something, from the next request on. */
    EditContext(session: string, edit: ContextEdited): Promise<void>;
    /** EditNotebook replaces the agent's notebook. */
    EditNotebook(session: string, content: string): Promise<void>;
    /** Load returns a session's events after the given event id (0 for all), and who is driving it. */
    Load(session: string, after: number): Promise<SessionView>;
    /** NewSession returns the id of an empty session, which is listed once it has a message. */
    NewSession(): Promise<string>;
    /** Overview returns the session's steps in figures, its compactions, and what the user has pinned or dropped. */
    Overview(session: string): Promise<Overview>;
    /** PlanRedaction says how often a text occurs in a session and its forks, and where Redact would leave it. */
    PlanRedaction(session: string, text: string): Promise<Redaction>;
    /** Preview returns the request that would be sent next, with draft as the user's message unless it is empty. */
    Preview(session: string, draft: string): Promise<Inspection | null>;
    /** RawRequest returns a step's request body as it was sent. */
    RawRequest(session: string, step: number): Promise<string>;
    /** Redact takes a text out of a session and its forks for good. */
    Redact(session: string, request: RedactRequest): Promise<Redaction>;
    /** Say sends words that the window wrote for the user, in which an @ attaches nothing. */
    Say(session: string, text: string): Promise<void>;
    /** Send stores a message and starts a run. During a run it is queued, and delivery says for when. */
    Send(session: string, text: string, delivery: Delivery): Promise<void>;
    /** Sessions lists the project's sessions, newest first. */
    Sessions(): Promise<SessionInfo[]>;
    /** Stop ends the run at once. Queued messages stay queued, and go out with the next run. */
    Stop(session: string): Promise<void>;
    /** Withdraw takes back the message of a message_queued event. */
    Withdraw(session: string, queuedID: number): Promise<void>;
  };
  Sessions: {
    /** Delete moves a session that is not running to the trash, where it takes no messages. Its forks stay. */
    Delete(session: string): Promise<void>;
    /** EditMessage rewinds a session that is not running to before a message, and runs from there with the new text. Undo.PlanRewind with `message` previews it, and Undo.Rewind with `undoes` set to the result's eventId takes it back. */
    EditMessage(session: string, edit: MessageEdit): Promise<RewindPlan>;
    /** Fork returns the id of a new, idle session that shares the past through the end of a step, or all of it for 0. The origin may be running. No file changes. */
    Fork(session: string, step: number): Promise<string>;
    /** Pin keeps a session from expiring, or lets it again. */
    Pin(session: string, pinned: boolean): Promise<void>;
    /** Purge deletes sessions of the trash for good; all of its ids empty it. It may take seconds. */
    Purge(sessions: string[]): Promise<void>;
    /** Rename gives a session the user's own title, which nothing else replaces. It takes 1 to 200 characters. */
    Rename(session: string, title: string): Promise<void>;
    /** Restore takes a session out of the trash. */
    Restore(session: string): Promise<void>;
    /** Search finds sessions outside the trash by their titles and text, the best first. Any characters are plain text. */
    Search(query: string): Promise<SessionSearch>;
    /** TakeRequested returns, once, the session that the window was started on, or else "". It outranks the one shown last. */
    TakeRequested(): Promise<string>;
    /** Tidy moves the sessions that outlived sessions.retentionDays to the trash, except the one shown, and returns them for the page to tell the user; some may be of other projects (see dir). In the background it then deletes what has been in the trash too long, and catches up the search index. Call it once a project is shown, when that setting changes, and hourly. */
    Tidy(shown: string): Promise<SessionInfo[]>;
    /** Trash lists the project's sessions in the trash, the latest to get there first. */
    Trash(): Promise<SessionInfo[]>;
  };
  Project: {
    /** Info describes the open project; Dir is empty if there is none. */
    Info(): Promise<ProjectInfo>;
    /** List returns a folder's entries ("." is the root), and watches it from now on. */
    List(dir: string): Promise<Entry[]>;
    /** Open replaces the open project, and stops its runs. */
    Open(dir: string): Promise<ProjectInfo>;
    /** OpenDemo opens a scratch sample project that a scripted model works on. */
    OpenDemo(): Promise<ProjectInfo>;
    /** Read returns a text file, or null if it does not exist, and watches it from now on. */
    Read(path: string): Promise<Document | null>;
    /** Recent lists the projects opened before, newest first. */
    Recent(): Promise<RecentProject[]>;
    /** SetUnsaved names the files with unsaved edits, which the agent must leave alone. */
    SetUnsaved(paths: string[]): Promise<void>;
  };
  Settings: {
    /** ChooseModel stores ID, @PROFILE or ID@PROFILE in a layer. */
    ChooseModel(session: string, layer: Layer, name: string): Promise<void>;
    /** Connect stores a connection, and makes it the user's. */
    Connect(connection: Connection): Promise<void>;
    /** Detect finds keys in the environment and model servers on this machine. */
    Detect(): Promise<Found[]>;
    /** List returns every setting as it applies to a session, which may be empty. */
    List(session: string): Promise<SettingsView>;
    /** Models lists the models at an address. */
    Models(connection: Connection): Promise<Model[]>;
    /** Presets lists the providers that Transom knows. */
    Presets(): Promise<Preset[]>;
    /** ProfileModels lists the models of a profile, as it applies to a session. */
    ProfileModels(session: string, profile: string): Promise<Model[]>;
    /** Profiles lists the connections as the user has stored them, the default first. */
    Profiles(): Promise<Profile[]>;
    /** RemoveProfile deletes a named connection and its key. */
    RemoveProfile(session: string, name: string): Promise<void>;
    /** ResetModel lets a session follow the default model again. */
    ResetModel(session: string): Promise<void>;
    /** SaveProfile stores a named connection, and leaves the choice of model as it is. */
    SaveProfile(connection: Connection): Promise<void>;
    /** Set checks a value and stores it in the user, project or session layer. */
    Set(session: string, layer: Layer, key: string, value: string): Promise<void>;
    /** Test makes one small request, and fails with the cause and the way out. */
    Test(connection: Connection): Promise<void>;
    /** TrustProjectFile lets the project's settings file apply until it changes. */
    TrustProjectFile(): Promise<void>;
    /** Unset removes a value from a layer. */
    Unset(session: string, layer: Layer, key: string): Promise<void>;
  };
  Window: {
    /** Asking says that the page is alive and has a question before it closes, so the window has to be seen. Desktop only. */
    Asking(): Promise<void>;
    /** Close does what the window's close button does. Desktop only. */
    Close(): Promise<void>;
    /** OpenLink opens an http, https or mailto address in the user's browser. Desktop only. */
    OpenLink(address: string): Promise<void>;
    /** OpenNew opens another window, on a folder unless dir is empty. A folder that has a window gets no second. Desktop only. */
    OpenNew(dir: string): Promise<void>;
    /** PickFolder shows the native folder dialog, and returns "" if it is cancelled. Desktop only. */
    PickFolder(): Promise<string>;
    /** Quit closes the window without asking. Desktop only. */
    Quit(): Promise<void>;
    /** Raise brings up the window that has a folder open, this one included, and reports whether there is one. */
    Raise(dir: string): Promise<boolean>;
    /** Remember stores a piece of window state, for the open project or for the whole app. */
    Remember(key: string, value: string, perProject: boolean): Promise<void>;
    /** Remembered returns what Remember stored, for the app and the open project together. */
    Remembered(): Promise<Record<string, string>>;
    /** SetFocused says whether the window is in front, which decides on notifications. */
    SetFocused(focused: boolean): Promise<void>;
    /** SetZoom zooms the web view itself, and reports false where the page has to zoom by its own means. */
    SetZoom(percent: number): Promise<boolean>;
    /** SortDropped tells folders from files, and the project's files from others. */
    SortDropped(paths: string[]): Promise<DroppedPaths>;
  };
  Undo: {
    /** Audit lists a session's changes and refusals, oldest first, with who decided on each. */
    Audit(session: string): Promise<AuditEntry[]>;
    /** Blame returns the lines of a file, as it is saved, that any session of the project wrote. */
    Blame(path: string): Promise<BlameSpan[]>;
    /** PlanRewind shows what Rewind would do. */
    PlanRewind(session: string, request: RewindRequest): Promise<RewindPlan>;
    /** Review lists the files that differ by the session's doing. */
    Review(session: string): Promise<Review>;
    /** ReviewFile returns both sides of one of them, with its hunks. */
    ReviewFile(session: string, path: string): Promise<FileReview>;
    /** Rewind takes a session that is not running back, and returns what it did. */
    Rewind(session: string, request: RewindRequest): Promise<RewindPlan>;
    /** Settle keeps or undoes hunks or files, also during a run. */
    Settle(session: string, request: ReviewRequest): Promise<void>;
  };
  Safety: {
    /** Allow lets a waiting call run: in part, amended, or from now on. */
    Allow(session: string, consent: Consent): Promise<void>;
    /** Proposal returns both sides of an edit that waits for permission. */
    Proposal(session: string, callID: string): Promise<Proposal>;
    /** Sandbox says whether a session's commands run in one. */
    Sandbox(session: string): Promise<SandboxState>;
    /** SetTrust answers for the version that Trust returned. */
    SetTrust(version: string, trusted: boolean): Promise<void>;
    /** Trust says whether the folder is trusted, and what that would let run. */
    Trust(): Promise<Trust>;
  };
  Images: {
    /** Attached shows what one of those would send. */
    Attached(session: string, mention: string): Promise<Attachment>;
    /** Keep stores a pasted or dropped image, and returns the text that names it in a message. */
    Keep(content: string): Promise<string>;
    /** Mentions returns the pieces of a draft that name an image. */
    Mentions(draft: string): Promise<string[]>;
    /** Show returns a data address for the image of a message, whole or as a thumbnail. */
    Show(blob: string, whole: boolean): Promise<string>;
  };
  Transfer: {
    /** Export asks in the desktop window where to save a session, and returns no name if that is cancelled. */
    Export(id: string, format: ExportFormat): Promise<Exported>;
    /** Find lists the transcripts that Claude Code and Codex have for the project, the oldest first. */
    Find(): Promise<FoundTranscript[]>;
    /** Import reads a file on this machine. */
    Import(file: string): Promise<ImportOutcome>;
    /** PickFiles shows the native file dialog, and returns none if it is cancelled. Desktop only. */
    PickFiles(): Promise<string[]>;
    /** Upload is Import for a file that a browser has read, in Base64. */
    Upload(name: string, content: string): Promise<ImportOutcome>;
  };
  Git: {
    /** Baseline returns a file's staged text, or null if it has none. */
    Baseline(path: string): Promise<string | null>;
    /** Branches lists the local branches, and the remote ones that have none. */
    Branches(): Promise<GitBranch[]>;
    /** Commit commits what is staged. Its error holds what the hooks printed. */
    Commit(message: string): Promise<GitOutcome>;
    /** Compare returns both sides of a staged or an unstaged change. From is the earlier path of a renamed file, or empty. */
    Compare(path: string, from: string, staged: boolean): Promise<GitComparison>;
    /** Draft has the model write a message for what is staged. */
    Draft(): Promise<string>;
    /** Stage stages the files, and marks those in conflict as resolved. */
    Stage(paths: string[]): Promise<void>;
    /** StageAll stages all changes but conflicts. */
    StageAll(): Promise<void>;
    /** Status reads the state without touching the index. */
    Status(): Promise<GitStatus>;
    /** Stop ends the draft or the commit that is under way. */
    Stop(): Promise<void>;
    /** Switch changes to a branch, which it first makes at HEAD if create is set. */
    Switch(name: string, create: boolean): Promise<GitOutcome>;
    /** Unstage leaves the files as they are, and their changes out of the next commit. */
    Unstage(paths: string[]): Promise<void>;
    /** UnstageAll is Unstage for all that is staged. */
    UnstageAll(): Promise<void>;
  };
  Find: {
    /** Declarations guesses which of the project's declarations have a text in their name. It cuts the call before it short. */
    Declarations(text: string): Promise<FoundDeclarations>;
    /** DeclaredIn guesses what a file's text declares. */
    DeclaredIn(path: string, text: string): Promise<Declaration[]>;
    /** Files is Paths with the recent files that fit set apart. A query that is a file's path finds it even if it is ignored. */
    Files(query: string, limit: number, recent: string[]): Promise<FoundFiles>;
    /** Paths returns the project's files that fit a fuzzy query best, and its folders too if asked. */
    Paths(query: string, limit: number, folders: boolean): Promise<FoundPath[]>;
    /** Replace edits files on disk, except those that have changed since they were searched or have unsaved edits. */
    Replace(files: FileHitEdits[]): Promise<ReplaceOutcome>;
    /** Search stops the running search and starts another, whose hits are pushed. unsaved has texts by path, to search in place of those files. */
    Search(id: string, query: TextQuery, unsaved: Record<string, string>): Promise<void>;
    /** SearchFile searches one file, or its text in unsaved. A file that is gone has no hits. */
    SearchFile(path: string, query: TextQuery, unsaved: Record<string, string>): Promise<FileHits>;
    /** StopSearch stops the running search, if there is one. */
    StopSearch(): Promise<void>;
    /** UndoReplace takes a replacement back, except in files that have changed since. */
    UndoReplace(id: number): Promise<ReplaceOutcome>;
  };
  Files: {
    /** Copy copies an entry into a folder, under another name if its own is taken, and returns the copy's path. */
    Copy(entry: string, folder: string): Promise<string>;
    /** Create makes an empty file or a folder, and returns its path. The name may have folders in it. */
    Create(parent: string, name: string, folder: boolean): Promise<string>;
    /** Delete removes an entry for good. */
    Delete(entry: string): Promise<void>;
    /** Move gives an entry a new path, and returns false if that is taken. */
    Move(from: string, to: string): Promise<boolean>;
    /** Rename gives an entry a name, which may have folders in it, and returns its new path. */
    Rename(entry: string, name: string): Promise<string>;
    /** Restore takes an entry back out of the trash. */
    Restore(ticket: string): Promise<void>;
    /** Reveal shows an entry in the system's file manager. */
    Reveal(entry: string): Promise<void>;
    /** Trash moves an entry to the system's trash. Where there is none, it returns null and changes nothing. */
    Trash(entry: string): Promise<TrashedEntry | null>;
  };
  Editor: {
    /** Drop removes what Keep stored. */
    Drop(project: string, path: string): Promise<void>;
    /** Encodings lists those that a file can be read and saved in. */
    Encodings(): Promise<string[]>;
    /** FindPage returns the first page from a given one on that holds text, or -1. */
    FindPage(path: string, text: string, from: number): Promise<number>;
    /** Image returns an image as a data address. One that is embedded in a document must be in the project. */
    Image(path: string, embedded: boolean): Promise<string>;
    /** Keep stores a copy of unsaved text. It names the project, since it may arrive after another has opened. */
    Keep(project: string, kept: UnsavedCopy): Promise<void>;
    /** Kept returns a project's copies. One that can't be read becomes a notice. */
    Kept(project: string): Promise<UnsavedCopy[]>;
    /** Open reads a file, or returns null if it does not exist, and watches it from now on. An empty encoding is detected. With longLines, no line is too long to edit. */
    Open(path: string, encoding: string, longLines: boolean): Promise<OpenedFile | null>;
    /** Page returns a page of a huge or binary file, counted from 0. */
    Page(path: string, page: number): Promise<string>;
    /** Save writes a file that was read in the encoding readAs, converting it to form. It returns null if the disk no longer holds that version. An empty version overwrites. */
    Save(path: string, text: string, version: string, readAs: string, form: Form): Promise<Document | null>;
  };
  Terminal: {
    /** Close ends a terminal with all that runs in it. */
    Close(id: string): Promise<void>;
    /** List describes the terminals and jobs, oldest first. */
    List(): Promise<TerminalTab[]>;
    /** Locate returns, for each path in a terminal's output, the file that it means, or "". */
    Locate(id: string, paths: string[]): Promise<string[]>;
    /** Open starts a shell in a folder of the project. */
    Open(dir: string, columns: number, rows: number): Promise<TerminalTab>;
    /** Read returns output from an offset on. After it has returned none, a push tells of more. */
    Read(id: string, offset: number): Promise<TerminalOutput>;
    /** Resize tells a shell its size in characters. */
    Resize(id: string, columns: number, rows: number): Promise<void>;
    /** Stop ends a job, and keeps its output. */
    Stop(id: string): Promise<void>;
    /** Write sends input, in base64. Calls may overtake each other, so wait for one before making the next. */
    Write(id: string, data: string): Promise<void>;
  };
  Language: {
    /** Complete returns what could be typed at a position. Trigger is the character that called for it, or "". */
    Complete(path: string, at: CodePosition, trigger: string): Promise<CodeSuggestions>;
    /** Definition returns where the name at a position is defined. */
    Definition(path: string, at: CodePosition): Promise<CodePlace[]>;
    /** Edit gives an open file's unsaved text, or null once the editor agrees with the disk. */
    Edit(path: string, unsaved: string | null): Promise<void>;
    /** Format returns a file's text as its server would lay it out. */
    Format(path: string, tabSize: number, spaces: boolean): Promise<CodeRewrite>;
    /** Hold names the files that are open in the editor. */
    Hold(paths: string[]): Promise<void>;
    /** Hover returns Markdown about what is at a position, or "". */
    Hover(path: string, at: CodePosition): Promise<string>;
    /** Outline returns a file's declarations. */
    Outline(path: string): Promise<OutlineItem[]>;
    /** Reconfigure starts and stops servers to suit the settings, the folder's trust and the PATH. */
    Reconfigure(): Promise<void>;
    /** References returns where the name at a position is defined and used. */
    References(path: string, at: CodePosition): Promise<CodePlace[]>;
    /** Rename renames what is at a position in every file. It writes all the saved files, or none. */
    Rename(path: string, at: CodePosition, name: string): Promise<Renamed>;
    /** Report returns the servers, and the problems that changed since a revision, or all of them for 0. */
    Report(since: number): Promise<LanguageReport>;
    /** Resolve fills in a suggestion's documentation and edits. */
    Resolve(path: string, unresolved: string): Promise<CodeSuggestion>;
    /** Restart starts all servers anew. */
    Restart(): Promise<void>;
    /** Source returns the text of a file to which Definition or References has pointed. */
    Source(path: string): Promise<string>;
    /** Symbols returns the project's declarations that fit a query. */
    Symbols(query: string): Promise<OutlineItem[]>;
  };
  Composer: {
    /** Keep stores a selection or other text, and returns the piece that names it in a message. */
    Keep(session: string, excerpt: Excerpt): Promise<string>;
    /** Mentions returns the pieces of a draft that name a file, a folder, an excerpt or a resource. */
    Mentions(draft: string): Promise<string[]>;
    /** Price says what each of those pieces, or an image's, would add to the next request. */
    Price(session: string, pieces: string[]): Promise<MentionPrice[]>;
    /** PriceExcerpt is Price for text that is not kept yet. */
    PriceExcerpt(session: string, excerpt: Excerpt): Promise<MentionPrice>;
    /** Resources returns those of the MCP servers that an @ with this query could name. */
    Resources(session: string, query: string, limit: number): Promise<ResourceOption[]>;
    /** Rewrite asks the model for other lines. Its text streams as deltas that have name in place of a session. */
    Rewrite(name: string, session: string, request: RewriteRequest): Promise<RewriteReply>;
    /** StopRewrite ends a rewrite, also one whose call it has overtaken. */
    StopRewrite(name: string): Promise<void>;
  };
  Extensions: {
    /** Add adds all servers that the draft names or none, and returns their names. */
    Add(draft: McpDraft): Promise<string[]>;
    /** AwaitSignIn returns once the user has signed in, or has cancelled. */
    AwaitSignIn(): Promise<void>;
    /** BeginSignIn ends any earlier sign-in, and returns the page to sign in on, or "" if there is no need of one. */
    BeginSignIn(server: string): Promise<string>;
    /** CancelSignIn stops waiting for the user. */
    CancelSignIn(): Promise<void>;
    /** Hooks lists the hooks of the settings files. */
    Hooks(): Promise<HookList>;
    /** Import adds those with these ids. */
    Import(ids: string[]): Promise<void>;
    /** Importable lists the servers of other programs. */
    Importable(): Promise<McpOffers>;
    /** Log returns the last lines of a server's log. */
    Log(server: string): Promise<ServerLogLine[]>;
    /** Offers lists a server's resources and prompts. */
    Offers(server: string): Promise<ServerOffers>;
    /** Remove deletes a server's entry from its file. */
    Remove(server: string): Promise<void>;
    /** Restart connects to a server anew, without waiting for it. */
    Restart(server: string): Promise<void>;
    /** Servers starts those that should run, and waits for none. */
    Servers(): Promise<ServerSummaries>;
    /** SetEnabled switches a server on or off in its file. */
    SetEnabled(server: string, enabled: boolean): Promise<void>;
    /** SignOut forgets a server's tokens. */
    SignOut(server: string): Promise<void>;
    /** Skills lists the skills and Markdown commands. */
    Skills(): Promise<SkillList>;
    /** Tools lists Transom's own tools, and those of the servers that are up. */
    Tools(): Promise<ToolReport>;
  };
  Agents: {
    /** Create writes a template, or a copy of the built-in agent of that name, among the user's agents or the project's. It returns the path. */
    Create(name: string, ofUser: boolean): Promise<string>;
    /** List reads the agents' files, and routes their models. */
    List(): Promise<AgentList>;
  };
  Worktrees: {
    /** Discard deletes a worktree with whatever work it holds. */
    Discard(name: string): Promise<void>;
    /** List returns the project's worktrees, oldest first. */
    List(): Promise<WorktreeList>;
    /** Merge merges what fits, and removes the worktree unless conflicts remain. */
    Merge(name: string): Promise<MergeOutcome>;
    /** Place says where a session works, and who else writes there. */
    Place(session: string): Promise<Workplace>;
    /** Settle carries out a choice for one unmerged file, and returns the session that can undo it. */
    Settle(name: string, path: string, choice: ConflictChoice): Promise<string>;
    /** Start gives a session a worktree, and returns the session that works there: itself if it is new, or else a fork. The set-up's output comes as the session's deltas, and Agent.Stop ends it. */
    Start(session: string): Promise<string>;
    /** Unmerged returns the changes that are only in a worktree. */
    Unmerged(name: string): Promise<UnmergedFile[]>;
  };
  Contests: {
    /** Agents lists the agents that an entry may name. */
    Agents(session: string): Promise<string[]>;
    /** Keep brings an entry's changes into the project, and discards the others. Number 0 discards all. */
    Keep(session: string, contest: string, number: number): Promise<void>;
    /** Possible fails with the reason why a session can't start one just now. */
    Possible(session: string): Promise<void>;
    /** Resume takes up the entries of the session's latest that did not finish. */
    Resume(session: string): Promise<void>;
    /** Start gives a request to each entry of a line-up, and returns the contest's id. */
    Start(session: string, request: string, lineUp: Contender[]): Promise<string>;
  };
  Tasks: {
    /** Approve approves the task that has this digest. */
    Approve(id: string, digest: string): Promise<void>;
    /** Cancel sets a task aside. */
    Cancel(id: string): Promise<void>;
    /** Check returns the faults that saving the edits would meet. */
    Check(id: string, edits: TaskEdits): Promise<KnowledgeFault[]>;
    /** ChooseTask makes a task the active one, or none, and starts nothing. */
    ChooseTask(session: string, task: string): Promise<SessionMode>;
    /** Execute starts or resumes a task; "" is the active one. adopt is the user's word that files which are in no commit yet may be committed first. */
    Execute(session: string, task: string, adopt: boolean): Promise<void>;
    /** List returns the tasks, newest first. */
    List(): Promise<TaskList>;
    /** Load returns a task whole. */
    Load(id: string): Promise<TaskSheet>;
    /** Merge merges a task's branch into the user's, and says what it did. If uncommitted work or a conflict is in the way, nothing changes. */
    Merge(session: string, task: string): Promise<string>;
    /** Mode returns a session's mode and active task. A blank session has no events, so this is all that tells its mode. */
    Mode(session: string): Promise<SessionMode>;
    /** Pause ends the run once the step in hand is committed. */
    Pause(session: string): Promise<void>;
    /** Reopen takes a cancellation back. */
    Reopen(id: string): Promise<void>;
    /** Save refuses edits of an older version. If it returns faults, nothing is written. */
    Save(id: string, version: string, edits: TaskEdits): Promise<KnowledgeFault[]>;
    /** SetMode changes the mode and starts nothing. Execute without a task that is ready leads to Work, with a notice. */
    SetMode(session: string, mode: WorkMode): Promise<SessionMode>;
    /** Stamp changes when the knowledge files or the repository do. A view asks for it while it is open, so a closed one needs no watches. */
    Stamp(): Promise<string>;
    /** StepDiffs returns what a step's commit changed. */
    StepDiffs(id: string, step: string): Promise<Diff[]>;
    /** Verify starts a run in the session that checks the task's invariants. */
    Verify(session: string, id: string): Promise<void>;
  };
  Knowledge: {
    /** Audit returns the newest changes first. Their files are named from .transom/knowledge. */
    Audit(limit: number): Promise<KnowledgeChange[]>;
    /** DeleteComponent removes a component's file. */
    DeleteComponent(id: string): Promise<void>;
    /** DeleteRule removes a rule's file. */
    DeleteRule(id: string): Promise<void>;
    /** GenerateDocs writes the project's pages to docs/project. */
    GenerateDocs(): Promise<GeneratedDocs>;
    /** List also audits what was edited from outside. */
    List(): Promise<KnowledgeView>;
    /** Rebuild writes registry.json from the folders, and returns the name under which an invalid one was kept, if any. */
    Rebuild(): Promise<string>;
    /** SaveComponent adds a component that has no id. Any other replaces its file, unless that has changed since the component's revision. */
    SaveComponent(component: Component): Promise<Component>;
    /** SaveRule adds a rule that has no id. Any other replaces its file, unless that has changed since the rule's revision. */
    SaveRule(rule: ProjectRule): Promise<ProjectRule>;
    /** SetRuleStatus accepts or retires a rule, unless it has changed since the revision that was shown. */
    SetRuleStatus(id: string, status: RuleStatus, revision: string): Promise<ProjectRule>;
  };
};

export type ActorKind = "user" | "agent" | "transom" | "outside";

export type AgentAssigned = {
  parent: string;
  root: string;
  depth: number;
  agent: string;
  prompt: string;
  tools?: string[];
  withheld?: string[];
  given?: string[];
  bare?: boolean;
  mode?: string;
  model?: string;
};

export type AgentInfo = {
  name: string;
  description: string;
  prompt: string;
  tools?: string[];
  withheld?: string[];
  mode?: Mode;
  model?: string;
  tags?: string[];
  scope: Scope;
  path?: string;
  ignored?: string[];
  namedTools: string[];
  routedModel: string;
  route?: string;
  domainRoutes?: string[];
  problem?: string;
  hiddenBy?: string;
  untrusted?: boolean;
};

export type AgentList = {
  agents: AgentInfo[];
  faults: Fault[];
  strays: string[];
};

export type AgentTold = {
  text: string;
};

export type Amendment = "hunks" | "text";

export type Aside = {
  model: string;
  request: string;
  usage: Usage;
  cost: number;
  failure?: string;
};

export type AssistantMessage = {
  step: number;
  text: string;
  reasoning?: string;
  calls?: ToolCall[];
  replay?: unknown;
  finish: Finish;
  usage: Usage;
};

export type Attachment = {
  mention: string;
  thumbnail: string;
  problem: string;
};

export type AuditEntry = {
  eventId: number;
  time: string;
  step: number;
  callId?: string;
  tool?: string;
  summary: string;
  command?: string;
  address?: string;
  arguments?: string;
  outcome?: Outcome;
  ruling: Ruling;
  amended?: Amendment;
  sandboxed?: boolean;
  files: ChangedFile[];
};

export type Authority = "harmless" | "mode" | "rule" | "user" | "hook";

export type Basis = "reported" | "reported+estimated" | "estimated";

export type BlameSpan = {
  start: number;
  end: number;
  session: string;
  title: string;
  step: number;
  callId: string;
  time: string;
  model: string;
  summary: string;
  request: string;
  uncertain?: boolean;
};

export type Block = {
  kind: BlockKind;
  name?: string;
  label: string;
  file?: string;
  reduced?: string;
  eventId: number;
  text: string;
  bytes: number;
  tokens: number;
  cachedTokens: number;
  cost: number;
};

export type BlockKind = "module" | "instructions" | "tool" | "summary" | "archive" | "message" | "section" | "filler";

export type Cause = "agent" | "user" | "cost" | "window" | "refusal";

export type ChangeKind = "created" | "modified" | "deleted";

export type ChangeSet = {
  manifest: string;
  count: number;
  files?: ChangedFile[];
};

export type ChangedFile = {
  path: string;
  kind: ChangeKind;
  uncertain?: boolean;
};

export type ChangesReviewed = {
  action: ReviewAction;
  path?: string;
  hunks?: string[];
  target?: number;
  hunkList?: string;
  changes: ChangeSet;
  notice?: string;
};

export type Check = {
  command: string;
  outcome: Outcome;
  output: string;
  durationMs: number;
};

export type ChecksStarted = {
  calls: ToolCall[];
};

export type ChildEnded = {
  child: string;
  status: Status;
  text: string;
  problem?: Problem;
  usage: Usage;
  cost?: number;
  steps: number;
  durationMs: number;
  checks?: Check[];
};

export type ChildStarted = {
  child: string;
  callId?: string;
  agent: string;
  title: string;
  model?: string;
  worktree?: string;
  resumed?: boolean;
};

export type CodeEdit = {
  range: CodeRange;
  text: string;
};

export type CodeError = {
  path: string;
  line: number;
  column: number;
  message: string;
};

export type CodePlace = {
  path: string;
  outside: boolean;
  range: CodeRange;
  before: string;
  match: string;
  after: string;
};

export type CodePosition = {
  line: number;
  column: number;
};

export type CodeProblem = {
  range: CodeRange;
  severity: Severity;
  message: string;
  source: string;
};

export type CodeRange = {
  start: CodePosition;
  end: CodePosition;
};

export type CodeRewrite = {
  path: string;
  before: string;
  after: string;
};

export type CodeStyle = {
  indentStyle: string;
  indentSize: number;
  tabWidth: number;
  newFile: Form;
  trimSpaces: boolean;
  finalNewline: boolean;
  problem: string;
};

export type CodeSuggestion = {
  label: string;
  filter: string;
  kind: string;
  detail: string;
  documentation: string;
  text: string;
  snippet: boolean;
  start: CodePosition | null;
  edits: CodeEdit[];
  unresolved: string;
};

export type CodeSuggestions = {
  items: CodeSuggestion[];
  incomplete: boolean;
};

export type CommandRan = {
  command: string;
  output: string;
  aside?: Aside;
};

export type CommitAllowed = Record<string, never>;

export type Compaction = {
  cause: Cause;
  before: number;
  after: number;
  eventId: number;
  step: number;
  archive: boolean;
  title: string;
  detailed?: string;
  brief?: string;
  files?: string[];
  undone?: boolean;
  current: boolean;
};

export type CompactionRequested = {
  focus?: string;
};

export type Component = {
  revision?: string;
  id: string;
  name: string;
  responsibility: string;
  paths: string[];
  dependsOn: string[];
  tags: string[];
};

export type Conflict = {
  path: string;
  kind: ConflictKind;
};

export type ConflictChoice = "theirs" | "mine" | "markers";

export type ConflictKind = "text" | "binary" | "added" | "deleted_here" | "deleted_there" | "blocked" | "unsaved" | "newer" | "unwritable" | "repository" | "refused" | "unfinished";

export type ConflictSettled = {
  worktree: string;
  path: string;
  choice: ConflictChoice;
  notice: string;
};

export type Connection = {
  profile?: string;
  baseUrl: string;
  apiKey: string;
  model: string;
  api?: string;
  headers?: string[];
  proxy?: string;
};

export type Consent = {
  callId: string;
  hunks: number[];
  text: string | null;
  note: string;
  rules: string[];
  layer?: Layer;
};

export type Contender = {
  model?: string;
  agent?: string;
  prompt?: string;
};

export type ContestDecided = {
  contest: string;
  kept: number;
  conflicts?: string[];
  notice: string;
};

export type ContestEnded = {
  contest: string;
  text: string;
  notice: string;
};

export type ContestEntry = {
  model?: string;
  agent?: string;
  prompt?: string;
  child: string;
  title: string;
};

export type ContestStarted = {
  contest: string;
  request: string;
  entries: ContestEntry[];
  checks?: string[];
};

export type ContextEdited = {
  edit: Edit;
  target?: number;
  name?: string;
  text?: string;
};

export type CostBasis = "reported" | "priced" | "unknown";

export type Coverage = {
  capped: boolean;
  tooLarge: number;
  unreadable: number;
};

export type Declaration = {
  name: string;
  kind: string;
  path: string;
  line: number;
  column: number;
};

export type Delegation = {
  agents?: string[];
  forbidden?: boolean;
  mode?: string;
  tools?: string[];
};

export type Delivery = "steer" | "queue";

export type Delta = {
  session: string;
  kind: DeltaKind;
  callId?: string;
  text: string;
};

export type DeltaKind = "text" | "reasoning" | "call" | "output" | "progress";

export type Design = {
  revision?: string;
  design: string;
  decisions: DesignDecision[];
  components: string[];
  invariants: Invariant[];
};

export type DesignDecision = {
  decision: string;
  rationale: string;
};

export type Diff = {
  path: string;
  unified: string;
  added: number;
  removed: number;
  created?: boolean;
  deleted?: boolean;
  from?: string;
};

export type Difference = {
  kind: DifferenceKind;
  zone: ZoneName;
  block: Block;
  tokensBefore?: number;
  diff?: Diff;
};

export type DifferenceKind = "added" | "removed" | "changed";

export type DirectoryToggled = {
  path: string;
  open: boolean;
};

export type Display = {
  summary: string;
  path?: string;
  line?: number;
  diff?: Diff;
  diffs?: Diff[];
  output?: string;
  exitCode?: number;
  blocked?: boolean;
  errors?: CodeError[];
  moreErrors?: number;
};

export type Document = {
  path: string;
  text: string;
  encoding: string;
  lineEnding: string;
  version: string;
};

export type Driver = "nobody" | "here" | "elsewhere";

export type DroppedPaths = {
  folders: string[];
  files: string[];
  others: string[];
};

export type Edit = "pin" | "drop" | "release" | "undo" | "summary" | "module";

export type EditStarted = {
  callId: string;
  path: string;
  before: string;
};

export type Effect = "none" | "read" | "write" | "run" | "network" | "fetch" | "call";

export type Entry = {
  name: string;
  path: string;
  isDir: boolean;
  ignored: boolean;
  symlink: boolean;
};

export type EntryEnded = {
  contest: string;
  number: number;
  result: ChildEnded;
  diffs?: Diff[];
  files: number;
  added: number;
  removed: number;
  shortened?: boolean;
};

export type EntryStarted = {
  contest: string;
  number: number;
};

export type EpochStarted = {
  reason: string;
  endpoint: string;
  model: string;
  tailForm: TailForm;
  wire?: Wire;
  window: number;
  pointers: boolean;
  modules: Module[];
  tools: ToolSpec[];
  imported?: boolean;
};

export type Evaluated = {
  round: number;
  maxRounds: number;
  judgement: Judgement;
  checks?: Check[];
  summary?: string;
  findings?: string[];
  failure?: string;
  notice?: string;
};

export type EvaluationStarted = {
  round: number;
  maxRounds: number;
};

export type Excerpt = {
  label: string;
  text: string;
  path: string;
  line: number;
  problems?: ExcerptProblem[];
};

export type ExcerptProblem = {
  path: string;
  text: string;
};

export type ExecutionDone = {
  task: string;
  title: string;
  branch: string;
  steps: number;
  merged?: boolean;
  verified: number;
  failing: number;
  unchecked: number;
  leftovers?: string;
  text: string;
};

export type ExecutionPaused = {
  task: string;
  steps: number;
  committed: number;
  reason?: string;
  notice: string;
};

export type ExecutionStarted = {
  task: string;
  title: string;
  branch: string;
  steps: number;
  committed: number;
  unseen?: number;
  notes?: string[];
};

export type Expansion = {
  text: string;
  skill: SkillLoaded;
};

export type ExportFormat = "markdown" | "html" | "jsonl";

export type Exported = {
  name: string;
  content?: string;
  leftOut?: string[];
};

export type Fault = {
  file: string;
  line: number;
  message: string;
};

export type FileHitEdits = {
  path: string;
  version: string;
  edits: HitEdit[];
};

export type FileHits = {
  path: string;
  version: string;
  hits: TextHit[];
};

export type FileReview = {
  path: string;
  kind: ChangeKind;
  added: number;
  removed: number;
  kept: boolean;
  uncertain: boolean;
  note?: string;
  before: string;
  after: string;
  hunks: ReviewHunk[];
};

export type FileSeen = {
  path: string;
  version: string;
};

export type FilesChanged = {
  callId: string;
  changes: ChangeSet;
  uncovered?: Uncovered[];
};

export type FilesToCommit = {
  revision?: string;
  message: string;
  paths: string[];
  learned?: string[];
};

export type Finish = "stop" | "length" | "filtered" | "cancelled";

export type Form = {
  encoding: string;
  lineEnding: string;
};

export type Found = {
  preset: Preset;
  source: string;
  models: Model[];
};

export type FoundDeclarations = {
  declarations: Declaration[];
  complete: boolean;
};

export type FoundFiles = {
  recent: FoundPath[];
  others: FoundPath[];
  building: boolean;
  truncated: boolean;
};

export type FoundPath = {
  path: string;
  folder: boolean;
  matched: number[];
};

export type FoundTranscript = {
  file: string;
  source: TranscriptSource;
  title: string;
  updated: string;
  messages: number;
  session?: string;
};

export type GeneratedDocs = {
  written: string[];
  skipped: KnowledgeFault[];
};

export type GitBranch = {
  name: string;
  current: boolean;
  remote: boolean;
  subject: string;
  time: string;
};

export type GitChange = {
  path: string;
  from?: string;
  kind: GitKind;
};

export type GitComparison = {
  path: string;
  before: string;
  after: string;
  note: string;
};

export type GitKind = "modified" | "added" | "deleted" | "renamed" | "untracked" | "conflicted";

export type GitOutcome = {
  commit: string;
  output: string;
  note: string;
};

export type GitState = {
  branch: string;
  commit: string;
  upstream: string;
  ahead: number;
  behind: number;
  operation: string;
  conflicted: GitChange[];
  staged: GitChange[];
  unstaged: GitChange[];
};

export type GitStatus = {
  state: GitState | null;
  missing: string;
  conflicted: number;
  staged: number;
  unstaged: number;
};

export type HistoryArchived = {
  cause: Cause;
  before: number;
  after: number;
  through: number;
  detailed: string;
  brief: string;
  files?: Snapshot[];
  summaryBudget: number;
  wordsBudget: number;
};

export type HistorySnipped = {
  cause: Cause;
  before: number;
  after: number;
  ids: number[];
  harsh?: boolean;
};

export type HitEdit = {
  from: number;
  to: number;
  text: string;
};

export type HookDecision = "allow" | "ask" | "block" | "stop";

export type HookInfo = {
  event: string;
  matcher: string;
  command: string;
  timeoutSeconds: number;
  file: string;
  line: number;
  withheld: boolean;
};

export type HookList = {
  hooks: HookInfo[];
  faults: Fault[];
  offBy: string;
};

export type HookOutcome = "answered" | "failed" | "timed_out" | "cancelled";

export type HookRan = {
  event: string;
  command: string;
  file: string;
  line: number;
  callId?: string;
  outcome: HookOutcome;
  exitCode?: number;
  durationMs: number;
  output?: string;
  decision?: HookDecision;
  reason?: string;
  message?: string;
  context?: string;
  arguments?: string;
  prompt?: string;
};

export type Image = {
  blob: string;
  mediaType: string;
  name: string;
  width: number;
  height: number;
  bytes?: number;
};

export type ImageTranscribed = {
  blob: string;
  text: string;
  failure?: string;
};

export type ImportOutcome = {
  file: string;
  source?: TranscriptSource;
  session?: string;
  title?: string;
  already?: boolean;
  notes?: string[];
  problem?: string;
};

export type Inspection = {
  step: Step;
  steps: number;
  tailForm: TailForm;
  bytes: number;
  zones: Zone[];
  files: string[];
  since: number;
  differences: Difference[];
  note?: string;
};

export type Intent = {
  effect: Effect;
  summary: string;
  path?: string;
  outside?: boolean;
  link?: string;
  diff?: Diff;
  command?: string;
  tool?: string;
  sandboxed?: boolean;
  escapes?: boolean;
  address?: string;
  private?: boolean;
  server?: string;
  arguments?: string;
  harmless?: boolean;
  destructive?: boolean;
  parts?: Intent[];
  agent?: string;
};

export type Invariant = {
  id: string;
  text: string;
  command?: string;
};

export type InvariantResult = {
  id: string;
  state: InvariantState;
  command?: string;
  commit?: string;
  dirty?: boolean;
  code?: string[];
  denied?: boolean;
  reason?: string;
  output?: string;
  durationMs?: number;
  at?: string;
};

export type InvariantState = "verified" | "failing" | "unchecked";

export type ItemChange = {
  id?: string;
  text?: string;
  status?: TodoStatus;
  dependsOn?: string[];
};

export type Job = "execute" | "verify" | "contest" | "survey";

export type Judgement = "approved" | "rejected" | "unjudged";

export type Kind = "text" | "secret" | "integer" | "number" | "boolean" | "choice" | "list";

export type KnowledgeAction = "created" | "changed" | "deleted";

export type KnowledgeChange = {
  version: number;
  at: string;
  by: ActorKind;
  session?: string;
  action: KnowledgeAction;
  file: string;
  changes?: string[];
  revision: string;
};

export type KnowledgeFault = {
  file: string;
  line: number;
  field: string;
  message: string;
};

export type KnowledgeView = {
  rules: ProjectRule[];
  components: Component[];
  faults: KnowledgeFault[];
};

export type LanguagePush = Record<string, never>;

export type LanguageReport = {
  revision: number;
  servers: ServerStatus[];
  files: ProblemFile[];
};

export type Layer = "default" | "user" | "project" | "session" | "environment";

export type LayerValue = {
  layer: Layer;
  value: string;
  source?: string;
  unused?: boolean;
};

export type LimitsObserved = {
  model: string;
  window: number;
  source: WindowSource;
  prices: Prices;
  claimed?: number;
  guessed?: boolean;
  cacheShare: number;
};

export type MatrixRow = {
  id: string;
  text: string;
  command?: string;
  state: InvariantState;
  reason?: UncheckedReason;
  last?: InvariantResult;
};

export type McpDraft = {
  scope: string;
  name: string;
  text: string;
  env: string[];
  headers: string[];
};

export type McpOffer = {
  id: string;
  app: string;
  file: string;
  name: string;
  scope: string;
  transport: string;
  target: string;
  state: OfferState;
  problem?: string;
};

export type McpOffers = {
  offers: McpOffer[];
  faults: Fault[];
};

export type Mention = {
  kind: MentionKind;
  written: string;
  label: string;
  path?: string;
  line?: number;
  content: string;
  version?: string;
  whole?: boolean;
  cut?: boolean;
  binary?: boolean;
  guarded?: boolean;
};

export type MentionKind = "file" | "folder" | "resource" | "excerpt";

export type MentionPrice = {
  mention: Mention;
  tokens: number;
  missing: boolean;
  problem: string;
  waiting?: boolean;
};

export type MergeOutcome = {
  worktree: string;
  title: string;
  folder: string;
  commit?: string;
  merged: string[];
  conflicts: Conflict[];
  notice?: string;
  session: string;
  removed: boolean;
};

export type MergeStarted = {
  call: ToolCall;
  worktree: string;
};

export type MessageEdit = {
  message: number;
  text: string;
  files: boolean;
  confirmed?: string[];
};

export type MessageQueued = {
  text: string;
  delivery: Delivery;
  images?: Image[];
  mentions?: Mention[];
  expansion?: Expansion;
};

export type MessageWithdrawn = {
  queuedId: number;
};

export type Miss = {
  kind: MissKind;
  text: string;
};

export type MissKind = "changed" | "expired" | "unexplained";

export type Mode = "read-only" | "ask" | "edits" | "auto";

export type ModeChanged = {
  mode: WorkMode;
  task?: string;
  notice?: string;
};

export type Model = {
  id: string;
  name: string;
  contextWindow: number;
  maxOutput?: number;
  tools?: boolean;
  images?: boolean;
  reasoning?: boolean;
  temperature?: boolean;
  inputPrice: number;
  outputPrice: number;
  cacheReadPrice?: number;
  cacheWritePrice?: number;
};

export type ModelNoticed = {
  kind: NoticeKind;
  text: string;
};

export type Module = {
  name: string;
  version?: string;
  source: string;
  path?: string;
  text: string;
};

export type NewsKind = "changed" | "show" | "pick";

export type NotebookUpdated = {
  content: string;
  byUser?: boolean;
};

export type NoticeKind = "fallback" | "xml" | "parameter" | "images" | "truncated" | "unpriced" | "cheap_model" | "mention" | "imported" | "language";

export type Nudged = {
  text: string;
};

export type OfferState = "new" | "present" | "clash" | "broken";

export type OpenedFile = {
  document?: Document;
  style: CodeStyle;
  raw?: RawFile;
  reason: string;
};

export type Outcome = "ok" | "failed" | "denied" | "cancelled";

export type OutlineItem = {
  name: string;
  kind: string;
  detail: string;
  container: string;
  path: string;
  start: CodePosition;
  lastLine: number;
  depth: number;
};

export type Overview = {
  steps: Step[];
  compactions: Compaction[];
  limits: LimitsObserved | null;
  cost: number;
  costBasis: CostBasis;
  pinned: number[];
  dropped: number[];
  notebook: string;
  openDirs: string[];
};

export type PauseRequested = Record<string, never>;

export type PermissionDecided = {
  callId: string;
  allowed: boolean;
  note?: string;
  amended?: Amendment;
  rules?: string[];
  layer?: string;
};

export type PermissionRequested = {
  callId: string;
  intent: Intent;
  reason: string;
  suggested?: string[];
};

export type Plan = {
  revision?: string;
  steps: PlanStep[];
};

export type PlanApproval = {
  digest: string;
  at?: string;
};

export type PlanStep = {
  id: string;
  title: string;
  description: string;
  criteria: string[];
  paths: string[];
  tags: string[];
  dependsOn: string[];
};

export type Preset = {
  id: string;
  name: string;
  baseUrl: string;
  keyEnv: string;
  keyUrl: string;
  defaultModel: string;
  local: boolean;
  gateway?: boolean;
};

export type Prices = {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
};

export type Problem = {
  code: ProblemCode;
  cause: string;
  remedy: string;
};

export type ProblemCode = "setup" | "auth" | "quota" | "unreachable" | "rate_limit" | "server" | "stream" | "overflow" | "request" | "reasoning" | "tools" | "image" | "spending_limit" | "summary" | "step_limit" | "output_limit" | "stuck" | "rejected" | "uncommitted" | "needs_user" | "hook" | "interrupted" | "internal";

export type ProblemFile = {
  path: string;
  problems: CodeProblem[];
};

export type Profile = {
  name: string;
  baseUrl: string;
  model: string;
  api: string;
  headers: string[];
  proxy: string;
  hasKey: boolean;
  ready: boolean;
  active: boolean;
};

export type ProjectFile = {
  path: string;
  trusted: boolean;
  values: Record<string, string>;
  problem: string;
};

export type ProjectInfo = {
  dir: string;
  name: string;
  branch: string;
  demoPrompt: string;
  problem: string;
};

export type ProjectRule = {
  revision?: string;
  id: string;
  text: string;
  rationale: string;
  paths: string[];
  tags: string[];
  status: RuleStatus;
  source?: string;
  created?: string;
};

export type Proposal = {
  path: string;
  before: string;
  after: string;
};

export type Push = {
  kind: PushKind;
  event?: SessionEvent;
  delta?: Delta;
  paths?: string[];
  news?: SessionNews;
  text?: string;
  search?: SearchPush;
  terminal?: TerminalPush;
  language?: LanguagePush;
};

export type PushKind = "event" | "delta" | "files" | "settings" | "resync" | "closing" | "sessions" | "notice" | "show" | "search" | "terminal" | "language" | "extensions";

export type QuestionAnswered = {
  callId: string;
  answer: string;
  timedOut?: boolean;
};

export type QuestionAsked = {
  callId: string;
  message: string;
  options?: string[];
  timeoutMs: number;
};

export type RawFile = {
  kind: RawKind;
  size: number;
  pages: number;
  stamp: string;
};

export type RawKind = "image" | "binary" | "large" | "longLine";

export type RecentProject = {
  dir: string;
  name: string;
  missing: boolean;
};

export type RedactRequest = {
  text: string;
  deleteCopies: boolean;
};

export type Redaction = {
  count: number;
  sessions: string[];
  checkpointed: string[];
  files: string[];
  elsewhere: SessionInfo[];
};

export type Renamed = {
  written: string[];
  unsaved: CodeRewrite[];
};

export type ReplaceOutcome = {
  id: number;
  skipped: UnreplacedFile[];
};

export type ReportedTool = {
  name: string;
  description: string;
  group: string;
  server: string;
  native: boolean;
  denied: boolean;
  tokens: number;
  calls: number;
  successes: number;
  successRate: number;
  meanMs: number;
  original: string;
  readOnly: boolean;
  destructive: boolean;
};

export type RequestFailed = {
  step: number;
  attempt: number;
  maxAttempts: number;
  delayMs: number;
  problem: Problem;
};

export type RequestSent = {
  step: number;
  model: string;
  body: number;
  bytes: number;
  size: Size;
  estimate: number;
  summary?: SummaryRequest;
  prices?: Prices;
};

export type ResourceOption = {
  piece: string;
  server: string;
  uri: string;
  name: string;
  template: boolean;
};

export type Review = {
  files: ReviewFile[];
  uncovered: Uncovered[];
};

export type ReviewAction = "keep" | "undo" | "redo";

export type ReviewFile = {
  path: string;
  kind: ChangeKind;
  added: number;
  removed: number;
  kept: boolean;
  uncertain: boolean;
  note?: string;
};

export type ReviewHunk = {
  id: string;
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
  kept: boolean;
};

export type ReviewRequest = {
  action: ReviewAction;
  path: string;
  hunks: string[];
  target: number;
};

export type ReviewSubmitted = {
  approved: boolean;
  summary: string;
  findings?: string[];
};

export type RewindAction = "restore" | "recreate" | "remove";

export type RewindDoubt = "conflict" | "uncertain" | "blocked";

export type RewindFile = {
  path: string;
  action: RewindAction;
  doubt?: RewindDoubt;
  applies: boolean;
  merged?: boolean;
  note?: string;
  diff?: Diff;
};

export type RewindPlan = {
  step: number;
  files: RewindFile[];
  conversation: boolean;
  steps: number;
  message: string;
  uncovered: Uncovered[];
  notes: string[];
  eventId: number;
};

export type RewindRequest = {
  step: number;
  undoes: number;
  files: boolean;
  conversation: boolean;
  confirmed: string[];
  force?: boolean;
  message?: number;
};

export type Rewound = {
  step?: number;
  undoes?: number;
  from: number;
  files: boolean;
  conversation: boolean;
  changes: ChangeSet;
  kept?: number;
  notice?: string;
};

export type RewriteAttempt = {
  instruction: string;
  replacement: string;
};

export type RewriteReply = {
  text: string;
  aside: Aside;
  unrecorded: string;
};

export type RewriteRequest = {
  path: string;
  line: number;
  before: string;
  selection: string;
  after: string;
  earlier: RewriteAttempt[];
  instruction: string;
};

export type RuleStatus = "proposed" | "active" | "retired";

export type Ruling = {
  by: Authority;
  reason: string;
  rule?: string;
  layer?: string;
};

export type RunEnded = {
  status: Status;
  text: string;
  problem?: Problem;
  usage: Usage;
};

export type RunStarted = {
  compactOnly?: boolean;
  job?: Job;
};

export type SandboxState = {
  name: string;
  note: string;
  wanted: boolean;
  network: boolean;
};

export type Scope = "built-in" | "user" | "project";

export type SearchPush = {
  id?: string;
  files?: FileHits[];
  ended?: Coverage;
  stopped?: boolean;
  reindexed?: boolean;
};

export type SecretRedacted = {
  count: number;
};

export type Section = {
  name: string;
  path?: string;
  text: string;
};

export type ServerLogLine = {
  time: string;
  text: string;
  own?: boolean;
};

export type ServerOffer = {
  name: string;
  description: string;
  typed: string;
  blanks: string;
};

export type ServerOffers = {
  resources: ServerOffer[];
  prompts: ServerOffer[];
};

export type ServerPhase = "starting" | "ready" | "reconnecting" | "failed" | "needs_sign_in" | "untrusted" | "disabled";

export type ServerState = "missing" | "untrusted" | "starting" | "running" | "restarting" | "failed";

export type ServerStatus = {
  name: string;
  state: ServerState;
  kinds: string[];
  detail: string;
  crashes: number;
  triggers: string[];
};

export type ServerSummaries = {
  servers: ServerSummary[];
  faults: Fault[];
};

export type ServerSummary = {
  name: string;
  scope: string;
  file: string;
  line: number;
  transport: string;
  target: string;
  state: ServerPhase;
  error?: string;
  retryAt?: string;
  signedIn: boolean;
  software?: string;
  rule: string;
  tools: ServerTool[];
  resources: number;
  prompts: number;
  toolCount: number;
};

export type ServerTool = {
  name: string;
  original: string;
  title?: string;
  description: string;
  readOnly: boolean;
  destructive: boolean;
  tokens: number;
};

export type SessionEvent = { id: number; parent: number; session: string; time: string } & (
  | { type: "session_started"; data: SessionStarted }
  | { type: "run_started"; data: RunStarted }
  | { type: "run_ended"; data: RunEnded }
  | { type: "user_message"; data: UserMessage }
  | { type: "message_queued"; data: MessageQueued }
  | { type: "message_withdrawn"; data: MessageWithdrawn }
  | { type: "epoch_started"; data: EpochStarted }
  | { type: "tail_observed"; data: TailObserved }
  | { type: "request_sent"; data: RequestSent }
  | { type: "request_failed"; data: RequestFailed }
  | { type: "assistant_message"; data: AssistantMessage }
  | { type: "nudged"; data: Nudged }
  | { type: "model_noticed"; data: ModelNoticed }
  | { type: "permission_requested"; data: PermissionRequested }
  | { type: "permission_decided"; data: PermissionDecided }
  | { type: "tool_started"; data: ToolStarted }
  | { type: "tool_result"; data: ToolResult }
  | { type: "question_asked"; data: QuestionAsked }
  | { type: "question_answered"; data: QuestionAnswered }
  | { type: "file_seen"; data: FileSeen }
  | { type: "edit_started"; data: EditStarted }
  | { type: "notebook_updated"; data: NotebookUpdated }
  | { type: "directory_toggled"; data: DirectoryToggled }
  | { type: "limits_observed"; data: LimitsObserved }
  | { type: "task_ended"; data: TaskEnded }
  | { type: "history_snipped"; data: HistorySnipped }
  | { type: "history_archived"; data: HistoryArchived }
  | { type: "compaction_requested"; data: CompactionRequested }
  | { type: "summary_received"; data: SummaryReceived }
  | { type: "context_edited"; data: ContextEdited }
  | { type: "command_ran"; data: CommandRan }
  | { type: "files_changed"; data: FilesChanged }
  | { type: "rewound"; data: Rewound }
  | { type: "changes_reviewed"; data: ChangesReviewed }
  | { type: "agent_told"; data: AgentTold }
  | { type: "secret_redacted"; data: SecretRedacted }
  | { type: "skill_loaded"; data: SkillLoaded }
  | { type: "skill_commands_started"; data: SkillCommandsStarted }
  | { type: "hook_ran"; data: HookRan }
  | { type: "image_transcribed"; data: ImageTranscribed }
  | { type: "checks_started"; data: ChecksStarted }
  | { type: "survey_started"; data: SurveyStarted }
  | { type: "survey_ended"; data: SurveyEnded }
  | { type: "verify_requested"; data: VerifyRequested }
  | { type: "task_verified"; data: TaskVerified }
  | { type: "agent_assigned"; data: AgentAssigned }
  | { type: "child_started"; data: ChildStarted }
  | { type: "child_ended"; data: ChildEnded }
  | { type: "set_up_started"; data: SetUpStarted }
  | { type: "set_up_ended"; data: SetUpEnded }
  | { type: "worktree_entered"; data: WorktreeEntered }
  | { type: "merge_started"; data: MergeStarted }
  | { type: "worktree_merged"; data: WorktreeMerged }
  | { type: "conflict_settled"; data: ConflictSettled }
  | { type: "contest_started"; data: ContestStarted }
  | { type: "entry_started"; data: EntryStarted }
  | { type: "entry_ended"; data: EntryEnded }
  | { type: "contest_ended"; data: ContestEnded }
  | { type: "contest_decided"; data: ContestDecided }
  | { type: "review_submitted"; data: ReviewSubmitted }
  | { type: "evaluation_started"; data: EvaluationStarted }
  | { type: "evaluated"; data: Evaluated }
  | { type: "mode_changed"; data: ModeChanged }
  | { type: "task_written"; data: TaskWritten }
  | { type: "execution_started"; data: ExecutionStarted }
  | { type: "step_begun"; data: StepBegun }
  | { type: "step_submitted"; data: StepSubmitted }
  | { type: "step_reviewed"; data: StepReviewed }
  | { type: "step_committed"; data: StepCommitted }
  | { type: "commit_allowed"; data: CommitAllowed }
  | { type: "pause_requested"; data: PauseRequested }
  | { type: "execution_paused"; data: ExecutionPaused }
  | { type: "execution_done"; data: ExecutionDone }
  | { type: "task_merged"; data: TaskMerged }
  | { type: "todos_updated"; data: TodosUpdated }
);

export type SessionHit = {
  id: string;
  dir: string;
  title: string;
  created: string;
  updated: string;
  state: SessionState;
  elsewhere: boolean;
  steps: number;
  pinned: boolean;
  named: boolean;
  forkedFrom?: string;
  forkStep?: number;
  trashed?: string;
  purges?: string;
  expired?: boolean;
  worktree?: string;
  parent?: string;
  root?: string;
  eventId: number;
  child?: string;
  snippet: SnippetPart[];
};

export type SessionInfo = {
  id: string;
  dir: string;
  title: string;
  created: string;
  updated: string;
  state: SessionState;
  elsewhere: boolean;
  steps: number;
  pinned: boolean;
  named: boolean;
  forkedFrom?: string;
  forkStep?: number;
  trashed?: string;
  purges?: string;
  expired?: boolean;
  worktree?: string;
  parent?: string;
  root?: string;
};

export type SessionMode = {
  mode: WorkMode;
  task: string;
  title: string;
  notice: string;
};

export type SessionNews = {
  kind: NewsKind;
  from?: string;
  session?: string;
  query?: string;
};

export type SessionSearch = {
  hits: SessionHit[];
  more: boolean;
  indexing: boolean;
};

export type SessionStarted = {
  dir: string;
  forkedFrom?: string;
  project?: string;
};

export type SessionState = "idle" | "running" | "needs_you" | "failed";

export type SessionView = {
  events: SessionEvent[];
  driver: Driver;
};

export type SetUpEnded = {
  id: string;
  outcome: Outcome;
  output: string;
  durationMs: number;
};

export type SetUpStarted = {
  id: string;
  title: string;
  command: string;
};

export type Setting = {
  key: string;
  group: string;
  title: string;
  description: string;
  kind: Kind;
  choices?: string[];
  advanced?: boolean;
  value: string;
  layer: Layer;
  values: LayerValue[];
};

export type SettingsView = {
  settings: Setting[];
  projectFile: ProjectFile | null;
  modelReady: boolean;
  profiles: Profile[];
};

export type Severity = "error" | "warning" | "info";

export type Size = {
  tokens: number;
  basis: Basis;
  prefix: number;
  history: number;
  tail: number;
};

export type SkillCommandsStarted = {
  calls: ToolCall[];
};

export type SkillInfo = {
  name: string;
  description: string;
  arguments: string;
  kind: SkillKind;
  scope: SkillScope;
  path: string;
  indexTokens: number;
  bodyTokens: number;
  byAgent: boolean;
  byUser: boolean;
  terms: SkillTerms;
  ignored?: string[];
  withheld: boolean;
  hiddenBy?: string;
};

export type SkillKind = "skill" | "command" | "prompt";

export type SkillList = {
  skills: SkillInfo[];
  faults: Fault[];
};

export type SkillLoaded = {
  allowed?: string[];
  limitsServers?: boolean;
  servers?: string[];
  subagents?: Delegation;
  hooks?: string[];
  commands?: string[];
  name: string;
  kind: SkillKind;
  scope: SkillScope;
  path?: string;
  dir?: string;
  frontMatter?: string;
  withheld?: Withholding;
};

export type SkillScope = "user" | "project" | "server";

export type SkillTerms = {
  allowed?: string[];
  limitsServers?: boolean;
  servers?: string[];
  subagents?: Delegation;
  hooks?: string[];
  commands?: string[];
};

export type SlashCommand = {
  name: string;
  arguments: string;
  description: string;
  kind?: SkillKind;
  scope?: SkillScope;
};

export type Snapshot = {
  path: string;
  text: string;
};

export type SnippetPart = {
  text: string;
  match?: boolean;
};

export type Status = "done" | "needs_input" | "limit" | "cancelled" | "error";

export type Step = {
  number: number;
  eventId: number;
  model: string;
  size: Size;
  cachedTokens: number;
  cacheWriteTokens?: number;
  outputTokens: number;
  cost: number;
  costBasis: CostBasis;
  summary?: boolean;
  compacted?: boolean;
  milestone?: string;
  miss?: Miss;
};

export type StepBegun = {
  task: string;
  step: string;
  title: string;
  number: number;
  steps: number;
  resumed?: boolean;
};

export type StepCommitted = {
  task: string;
  step: string;
  title: string;
  number: number;
  steps: number;
  commit: string;
  message: string;
  files: string[];
  left?: string[];
  note?: string;
};

export type StepFinding = {
  text: string;
  path?: string;
  line?: number;
};

export type StepJudge = "reviewer" | "checks" | "git";

export type StepProgress = {
  id: string;
  state: StepState;
  round: number;
  sessions: StepSession[];
  baseCommit?: string;
  tree?: string;
  commit?: string;
  files?: string[];
  rejections?: number;
  feedback?: string;
  guidance?: string[];
  learned?: string[];
  summary?: string;
  note?: string;
};

export type StepRecord = {
  id: string;
  files: FilesToCommit | null;
  reviews: StepReview[];
};

export type StepReview = {
  revision?: string;
  number: number;
  round: number;
  verdict: StepVerdict;
  summary: string;
  findings: StepFinding[];
  tree?: string;
  session?: string;
  model?: string;
  at?: string;
};

export type StepReviewed = {
  task: string;
  step: string;
  title: string;
  number: number;
  steps: number;
  round: number;
  by: StepJudge;
  approved: boolean;
  summary?: string;
  findings?: string[];
};

export type StepSession = {
  agent: string;
  round: number;
  session: string;
};

export type StepState = "pending" | "working" | "reviewing" | "committing" | "done" | "failed" | "skipped";

export type StepSubmitted = {
  files: string[];
  message: string;
};

export type StepVerdict = "approved" | "rejected";

export type SummaryReceived = {
  step: number;
  usage: Usage;
  problem?: Problem;
};

export type SummaryRequest = {
  through: number;
  instruction: string;
};

export type SurveyArea = {
  child: string;
  paths: string[];
  files: number;
};

export type SurveyEnded = {
  components: number;
  proposed: number;
  shape: string;
  text: string;
};

export type SurveyStarted = {
  focus?: string;
  areas: SurveyArea[];
};

export type TabState = "running" | "exited" | "stopped";

export type TailForm = "replace" | "append";

export type TailObserved = {
  sections: Section[];
};

export type Task = {
  revision?: string;
  id: string;
  title: string;
  intent: string;
  status: TaskStatus;
  tags: string[];
  created?: string;
  approval?: PlanApproval;
  branch?: string;
  baseCommit?: string;
  learned: string[];
};

export type TaskEdits = {
  title: string;
  intent: string;
  tags: string[];
  steps: PlanStep[];
  design: string;
  decisions: DesignDecision[];
  components: string[];
  invariants: Invariant[];
};

export type TaskEnded = {
  summary: string;
};

export type TaskList = {
  tasks: TaskListing[];
  faults: KnowledgeFault[];
};

export type TaskListing = {
  id: string;
  title: string;
  status: TaskStatus;
  tags: string[];
  created?: string;
  branch?: string;
  approved: boolean;
  steps: number;
  stepsDone: number;
  invalid: boolean;
};

export type TaskMatrix = {
  rows: MatrixRow[];
};

export type TaskMerged = {
  task: string;
  branch: string;
  into: string;
  text: string;
};

export type TaskProgress = {
  revision?: string;
  session?: string;
  note?: string;
  baseBranch?: string;
  merged?: boolean;
  steps: StepProgress[];
};

export type TaskSheet = {
  id: string;
  task: Task;
  plan: Plan;
  design: Design;
  progress: TaskProgress;
  verification: Verification;
  steps: StepRecord[];
  digest: string;
  approved: boolean;
  faults: KnowledgeFault[];
  status: TaskStatus;
  interrupted: boolean;
  executor: string;
  unmerged: boolean;
  fixed: string[];
  version: string;
  matrix: TaskMatrix;
};

export type TaskStatus = "draft" | "approved" | "running" | "paused" | "done" | "cancelled";

export type TaskVerified = {
  task: string;
  title: string;
  verified: number;
  failing: number;
  unchecked: number;
  text: string;
};

export type TaskWritten = {
  task: string;
  title: string;
  file: string;
  steps: number;
  withdrawn?: boolean;
};

export type TerminalOutput = {
  data: string;
  end: number;
  replay: boolean;
};

export type TerminalPush = {
  id: string;
};

export type TerminalTab = {
  id: string;
  title: string;
  job: boolean;
  state: TabState;
  exitCode: number;
  columns: number;
  rows: number;
};

export type TextHit = {
  line: number;
  column: number;
  from: number;
  before: string;
  text: string;
  after: string;
  groups?: string[];
};

export type TextQuery = {
  text: string;
  matchCase: boolean;
  wholeWord: boolean;
  regex: boolean;
  include: string;
  exclude: string;
  ignored: boolean;
};

export type Todo = {
  id: string;
  text: string;
  status: TodoStatus;
  dependsOn?: string[];
};

export type TodoStatus = "pending" | "in_progress" | "done" | "removed";

export type TodosUpdated = {
  items: Todo[];
  byUser?: boolean;
};

export type ToolCall = {
  id: string;
  name: string;
  arguments: string;
  fault?: string;
};

export type ToolReport = {
  tools: ReportedTool[];
  prefixTokens: number;
};

export type ToolResult = {
  callId: string;
  outcome: Outcome;
  content: string;
  display: Display;
  durationMs: number;
  images?: Image[];
  ruling?: Ruling;
  intent?: Intent;
};

export type ToolSpec = {
  name: string;
  description: string;
  parameters: unknown;
};

export type ToolStarted = {
  callId: string;
  intent: Intent;
  ruling?: Ruling;
};

export type TranscriptSource = "transom" | "claude" | "codex";

export type TrashedEntry = {
  ticket: string;
};

export type Trust = {
  trusted: boolean;
  ask: boolean;
  lapsed: boolean;
  items: TrustItem[];
  agentsWait: boolean;
  version: string;
};

export type TrustItem = {
  path: string;
  what: string;
  lines: string[];
  changed: boolean;
};

export type UncheckedReason = "no_command" | "not_run" | "denied" | "command_changed" | "code_changed";

export type Uncovered = {
  path: string;
  reason: string;
};

export type UnmergedFile = {
  path: string;
  conflict?: ConflictKind;
  theirs: Diff;
  ours?: Diff;
  choices: ConflictChoice[];
};

export type UnreplacedFile = {
  path: string;
  cause: string;
};

export type UnsavedCopy = {
  path: string;
  text: string;
  version: string;
  readAs: string;
  stored: Form;
  wanted: Form;
};

export type Usage = {
  inputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
  reasoningTokens: number;
  cost: number;
};

export type UserMessage = {
  text: string;
  queuedId?: number;
  images?: Image[];
  mentions?: Mention[];
  expansion?: Expansion;
};

export type Verification = {
  revision?: string;
  results: InvariantResult[];
};

export type VerifyRequested = {
  task: string;
};

export type WindowSource = "learned" | "setting" | "provider" | "catalogue" | "assumed";

export type Wire = {
  api?: string;
  effort?: string;
  xml?: boolean;
  transcript?: boolean;
  longCache?: boolean;
  blind?: boolean;
};

export type Withholding = "untrusted" | "changed" | "imported";

export type WorkMode = "work" | "plan" | "execute";

export type Workplace = {
  worktree: string;
  folder: string;
  gone: boolean;
  writers: SessionInfo[];
  left: number;
};

export type WorktreeEntered = {
  worktree: string;
  folder: string;
  notice: string;
};

export type WorktreeInfo = {
  name: string;
  title: string;
  purpose: WorktreePurpose;
  folder: string;
  branch?: string;
  session: string;
  created: string;
  inUse: boolean;
  unmerged: string[];
  problem?: string;
};

export type WorktreeList = {
  worktrees: WorktreeInfo[];
  problem: string;
};

export type WorktreeMerged = {
  worktree: string;
  title: string;
  folder: string;
  commit?: string;
  merged: string[];
  conflicts: Conflict[];
  notice?: string;
};

export type WorktreePurpose = "worker" | "contest" | "task" | "session";

export type Zone = {
  name: ZoneName;
  blocks: Block[];
  bytes: number;
  tokens: number;
};

export type ZoneName = "prefix" | "history" | "tail";
