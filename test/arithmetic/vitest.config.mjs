import base from '../../vitest.config.mjs';

export default { test: { ...base.test, include: ['test/arithmetic/*.test.js'] } };
