import { fieldsOf, textOf } from './sheet';

export type Output =
  | { kind: 'text' | 'stderr' | 'error' | 'markdown'; text: string }
  /** `text` stands in if nothing of the HTML may be shown. */
  | { kind: 'html'; html: string; text: string }
  | { kind: 'image'; source: string; text: string; width?: number }
  | { kind: 'unknown'; types: string };

/** More HTML or Markdown than this would block the page. */
export const maxRich = 500_000;

/** An SVG that is shown as an image runs no script and fetches nothing. */
export function imageIn(bundle: unknown): { type: string; source: string } | undefined {
  const data = fieldsOf(bundle);
  const type = ['png', 'jpeg', 'gif', 'webp', 'bmp', 'svg+xml']
    .map((kind) => `image/${kind}`)
    .find((kind) => kind in data);
  if (!type) return undefined;
  const text = textOf(data[type]);
  const encoded = text.includes('<')
    ? `charset=utf-8,${encodeURIComponent(text.replace(/\p{Cs}/gu, ''))}`
    : `base64,${text.replace(/\s/g, '')}`;
  return { type, source: `data:${type};${encoded}` };
}

function displayed(data: Record<string, unknown>, metadata: unknown): Output {
  const text = textOf(data['text/plain']);
  const image = imageIn(data);
  if (image) {
    const width = Number(fieldsOf(fieldsOf(metadata)[image.type]).width) || undefined;
    return { kind: 'image', source: image.source, text, width };
  }
  const html = textOf(data['text/html']);
  const markdown = textOf(data['text/markdown'] ?? data['text/latex']);
  if (html && html.length <= maxRich) return { kind: 'html', html, text };
  if (markdown) return { kind: 'markdown', text: markdown };
  if ('application/json' in data)
    return { kind: 'text', text: JSON.stringify(data['application/json'], null, 2) };
  return 'text/plain' in data
    ? { kind: 'text', text }
    : { kind: 'unknown', types: Object.keys(data).join(', ') };
}

/** What to show for a cell's outputs. The pieces of one stream are joined. */
export function outputsOf(stored: unknown[]): Output[] {
  const outputs: Output[] = [];
  let stream: { kind: 'text' | 'stderr'; text: string } | undefined;
  for (const { output_type: type, name, text, data, metadata, ename, evalue, traceback } of stored.map(
    fieldsOf,
  )) {
    if (type === 'stream') {
      const kind = name === 'stderr' ? 'stderr' : 'text';
      if (stream?.kind !== kind || outputs.at(-1) !== stream) outputs.push((stream = { kind, text: '' }));
      stream.text += textOf(text);
    } else if (type === 'error') {
      const trace = [traceback].flat().map(textOf).join('\n');
      outputs.push({ kind: 'error', text: trace || `${textOf(ename)}: ${textOf(evalue)}` });
    } else outputs.push(displayed(fieldsOf(data), metadata));
  }
  return outputs;
}
