import base from '../../vitest.config.mjs';

export default {
  test: { ...base.test, maxConcurrency: 2, include: ['test/arithmetic/*.test.js'] },
};
