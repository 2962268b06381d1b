import base from '../../vitest.config.mjs';

export default {
  test: { ...base.test, include: ['test/ct/*.test.js'], maxConcurrency: 2, testTimeout: 1_200_000 },
};
