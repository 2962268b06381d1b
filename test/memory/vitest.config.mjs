import { availableParallelism } from 'node:os';
import base from '../../vitest.config.mjs';

export default {
  test: {
    ...base.test,
    include: ['test/memory/*.test.js'],
    maxConcurrency: availableParallelism(),
  },
};
