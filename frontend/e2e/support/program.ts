import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

/** A server from build/ that prints its address as its first line. */
export class Program {
  private constructor(
    private readonly child: ChildProcess,
    readonly url: string,
  ) {}

  static start(name: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<Program> {
    const path = fileURLToPath(new URL(`../../../build/${name}`, import.meta.url));
    const child = spawn(path, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
    let errors = '';
    child.stderr.on('data', (chunk) => (errors += chunk));
    return new Promise((resolve, reject) => {
      createInterface(child.stdout).once('line', (line) => resolve(new Program(child, line.trim())));
      child.once('error', (cause) => reject(new Error('Run `make cli scripted-model` first.', { cause })));
      child.once('close', (code) => reject(new Error(`${name} ended with code ${code}: ${errors}`)));
    });
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (this.child.exitCode !== null || this.child.signalCode !== null) return;
    this.child.kill(signal);
    await once(this.child, 'exit');
  }
}
