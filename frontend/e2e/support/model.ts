import { Program } from './program';

/** See Reply in backend/llm/scripted. */
export interface Reply {
  when?: string;
  text?: string;
  reasoning?: string;
  calls?: Call[];
  finish?: string;
  chunkDelayMs?: number;
  hold?: boolean;
  fault?: 'no_finish' | 'reset' | 'error_chunk' | 'stall';
  status?: number;
  body?: string;
  header?: Record<string, string>;
}

export interface Call {
  name: string;
  arguments: string;
}

export interface ModelRequest {
  model: string;
  header: Record<string, string[]>;
  messages: { role: string; text: string; calls?: Call[] }[];
  refusal: string;
  raw: string;
}

export function call(name: string, args: object): Call {
  return { name, arguments: JSON.stringify(args) };
}

/** The scripted model server. */
export class Model {
  static readonly key = 'sk-scripted-0123456789';

  private constructor(private readonly program: Program) {}

  static async start() {
    return new Model(await Program.start('tools/scripted-model', ['-key', Model.key]));
  }

  get url() {
    return this.program.url;
  }

  /** Appends replies to the script. */
  async script(...replies: Reply[]) {
    await this.control('replies', { method: 'POST', body: JSON.stringify(replies) });
  }

  /** Lets a held reply go on. */
  async release() {
    await this.control('release', { method: 'POST' });
  }

  async requests(): Promise<ModelRequest[]> {
    return (await this.control('requests')).json();
  }

  stop() {
    return this.program.stop();
  }

  private async control(route: string, init?: RequestInit) {
    const response = await fetch(`${this.url}/control/${route}`, init);
    if (!response.ok) throw new Error(await response.text());
    return response;
  }
}
