import { t } from '$lib/i18n';
import type { Push } from './generated';
import type { Transport } from './transport';

const tokenKey = 'transom-token';
const reconnectMs = 1000;

/** Moves the token out of the address bar. Unlike a cookie, storage is not shared with other local ports. */
function takeToken(): string {
  const fromLink = new URLSearchParams(location.hash.slice(1)).get('token');
  if (fromLink) {
    localStorage.setItem(tokenKey, fromLink);
    history.replaceState(null, '', location.pathname);
  }
  return localStorage.getItem(tokenKey) ?? '';
}

async function readLines(body: ReadableStream<BufferSource>, onLine: (line: string) => void): Promise<void> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    lines.forEach(onLine);
  }
}

/** The transport for `transom serve`. */
export function httpTransport(): Transport {
  const headers = { Authorization: `Bearer ${takeToken()}`, 'Content-Type': 'application/json' };

  async function request(path: string, init: RequestInit): Promise<Response> {
    const response = await fetch(path, { ...init, headers }).catch((cause: unknown) => {
      throw new Error(
        t('Transom is not answering. Start `transom serve` again and open the link that it prints.'),
        { cause },
      );
    });
    if (!response.ok) throw new Error((await response.text()).trim());
    return response;
  }

  return {
    async call(service, method, args) {
      const response = await request(`/api/${service}/${method}`, {
        method: 'POST',
        body: JSON.stringify(args),
      });
      return (await response.json()) as unknown;
    },
    // Each connection begins with a resync, so a broken one loses nothing.
    listen(onPush) {
      const connect = (): void => {
        const again = (): void => void setTimeout(connect, reconnectMs);
        request('/api/pushes', {})
          .then(
            ({ body }) =>
              body &&
              readLines(body, (line) => {
                onPush(JSON.parse(line) as Push);
              }),
          )
          .then(again, again);
      };
      connect();
    },
  };
}
