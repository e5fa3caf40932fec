import { expect, test } from 'vitest';
import { describeModel, searchModels, suggestedModel } from './models';

const unknown = { name: '', contextWindow: 0, inputPrice: 0, outputPrice: 0 };
const embedder = { ...unknown, id: 'acme/embed', tools: false };
const coder = {
  id: 'acme/coder-2',
  name: 'Acme Large',
  contextWindow: 200_000,
  inputPrice: 0.15000001,
  outputPrice: 15,
};
const models = [embedder, coder];

test('a search takes its words in any order, from the id or the name', () => {
  expect(searchModels(models, 'LARGE coder')).toEqual([coder]);
  expect(searchModels(models, 'other')).toEqual([]);
  expect(searchModels(models, coder.id)).toEqual(models);
});

test('a model is described by what is known of it', () => {
  expect(describeModel(coder)).toBe('200k tokens · $0.15 in, $15 out');
  expect(describeModel(embedder)).toBe('no tools');
});

test('one click takes the provider’s default, or else the first model that may use tools', () => {
  expect(suggestedModel({ preset: { defaultModel: 'best' }, models })).toBe('best');
  expect(suggestedModel({ preset: { defaultModel: '' }, models })).toBe(coder.id);
  expect(suggestedModel({ preset: { defaultModel: '' }, models: [embedder] })).toBe('');
});
